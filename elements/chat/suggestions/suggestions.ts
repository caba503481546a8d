import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { emit } from '../../shared/base/events.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { baseStyles, buttonStyles } from '../../shared/theme/base.js';
import { styles } from './styles.js';

/** A prompt, or a short label for a longer one. */
export type Suggestion = string | { readonly label: string; readonly text: string };

/** Gives the suggestions to show under a reply. `signal` aborts when they are no longer wanted. */
export type FollowUps = (
  reply: ChatMessage,
  context: { readonly threadId: string; readonly messages: readonly ChatMessage[]; readonly signal: AbortSignal },
) => readonly Suggestion[] | undefined | Promise<readonly Suggestion[] | undefined>;

/**
 * Prompts to pick from.
 *
 * @fires ghost-suggestion - The reader picked one.
 * @csspart suggestion - Each button.
 */
export class GhostSuggestions extends GhostElement {
  static override styles = [baseStyles, buttonStyles, styles];

  /** As an attribute, a JSON array. */
  @property({ type: Array }) suggestions?: readonly Suggestion[];

  private renderSuggestion(suggestion: Suggestion) {
    const { label, text } = typeof suggestion === 'string' ? { label: suggestion, text: suggestion } : suggestion;
    return html`
      <button
        type="button"
        part="suggestion"
        class="button"
        dir="auto"
        @click=${() => emit(this, 'ghost-suggestion', { text })}
      >
        ${label}
      </button>
    `;
  }

  override render() {
    const suggestions = Array.isArray(this.suggestions) ? (this.suggestions as Suggestion[]).filter(Boolean) : [];
    if (!suggestions.length) return nothing;
    return html`
      <div role="group" aria-label=${this.t('suggestions')}>
        ${suggestions.map((suggestion) => this.renderSuggestion(suggestion))}
      </div>
    `;
  }
}
