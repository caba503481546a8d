import { html } from 'lit';
import { property } from 'lit/decorators.js';
import { emit } from '../../shared/base/events.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { baseStyles, buttonStyles } from '../../shared/theme/base.js';
import { icon, THUMB } from '../../shared/theme/icons.js';
import { styles } from './styles.js';

export type FeedbackValue = 'up' | 'down' | null;

declare module '../../shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-feedback': {
      readonly value: FeedbackValue;
      readonly messageId?: string;
      /** From a chat with `feedback`, as `threadId` is. */
      readonly comment?: string;
      readonly threadId?: string;
    };
  }
}

/**
 * Thumbs up and down for a reply.
 *
 * @fires ghost-feedback - The reader gave a rating, or took it back (`null`). Set `value` once it is stored.
 * @csspart up - The button for a good reply.
 * @csspart down - The button for a bad reply.
 */
export class GhostFeedback extends GhostElement {
  static override styles = [baseStyles, buttonStyles, styles];

  @property() value: FeedbackValue = null;
  /** Passed on in the event. */
  @property({ attribute: 'message-id' }) messageId?: string;

  private renderThumb(value: 'up' | 'down', label: string) {
    const pressed = this.value === value;
    const rate = () => emit(this, 'ghost-feedback', { value: pressed ? null : value, messageId: this.messageId });
    return html`
      <button
        type="button"
        part=${value}
        class="button quiet square"
        aria-label=${label}
        title=${label}
        aria-pressed=${pressed ? 'true' : 'false'}
        @click=${rate}
      >
        ${icon(THUMB, value)}
      </button>
    `;
  }

  override render() {
    return html`${this.renderThumb('up', this.t('goodReply'))}${this.renderThumb('down', this.t('badReply'))}`;
  }
}
