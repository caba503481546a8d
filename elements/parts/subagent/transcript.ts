import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { commonStyles, GhostElement } from '../../shared/base/ghost-element.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { button } from '../../shared/templates/button.js';
import { messagePartsParts } from '../message-parts/parts.js';
import { withoutOpenRequests } from './open-requests.js';
import { transcriptStyles } from './styles.js';

/** How many of the latest messages are drawn at first, and how many more each time that the reader asks. */
const PAGE = 50;

interface TranscriptState {
  /** The index of the first message that is drawn, once the reader has asked for earlier ones. */
  start: number;
}

/** A sub-agent's transcript, inside the call that started it. */
export class GhostSubagent extends GhostElement {
  static override styles = [commonStyles, transcriptStyles];

  @property({ attribute: false, noAccessor: true })
  get messages(): readonly ChatMessage[] {
    return this.given;
  }

  set messages(messages: readonly ChatMessage[]) {
    const previous = this.given;
    this.given = messages;
    if (!this.passOnChanges(previous)) this.requestUpdate('messages', previous);
  }

  private given: readonly ChatMessage[] = [];
  private readonly viewState = new ViewStateController<TranscriptState>(this, { key: () => 'subagent' });
  /** Where the drawing began. It stays there as messages come, so that nothing goes from under the reader's eyes. */
  private firstStart?: number;

  private get start(): number {
    const latest = Math.max(0, this.messages.length - PAGE);
    return Math.min((this.firstStart ??= latest), this.viewState.state.value.start ?? latest, latest);
  }

  /** While the same messages are drawn, each one that changed goes straight to its element. Tells whether that was so. */
  private passOnChanges(previous: readonly ChatMessage[]): boolean {
    const { messages } = this;
    if (!this.hasUpdated || this.isUpdatePending || messages.length !== previous.length) return false;
    const { start } = this;
    const elements = this.renderRoot.querySelector('.messages')!.children;
    for (let index = start; index < messages.length; index++) {
      const message = messages[index]!;
      if (message === previous[index]) continue;
      if (message?.id !== previous[index]?.id) return false;
      Object.assign(elements[index - start]!, { message: withoutOpenRequests(message) });
    }
    return true;
  }

  private async showEarlier(): Promise<void> {
    const start = Math.max(0, this.start - PAGE);
    this.viewState.state.set({ start });
    await this.updateComplete;
    if (!start) this.renderRoot.querySelector<HTMLElement>('.messages')?.focus({ preventScroll: true });
  }

  private renderMessage(message: ChatMessage) {
    return html`
      <ghost-message-parts
        exportparts=${messagePartsParts}
        .message=${live(withoutOpenRequests(message))}
      ></ghost-message-parts>
    `;
  }

  override render() {
    const { start } = this;
    const earlier = button({ label: this.t('showEarlier'), classes: 'quiet', onClick: () => void this.showEarlier() });
    return html`
      ${start ? earlier : nothing}
      <div class="messages" tabindex="-1">
        ${repeat(
          this.messages.slice(start),
          (message, index) => `${start + index}:${message?.id}`,
          (message) => this.renderMessage(message),
        )}
      </div>
    `;
  }
}
