import { html } from 'lit';
import { property } from 'lit/decorators.js';
import { emit } from '../base/events.js';
import { GhostElement } from '../base/ghost-element.js';
import { baseStyles, buttonStyles } from '../theme/base.js';
import { icon } from '../theme/icons.js';
import { styles } from './styles.js';

const THUMB = 'M7.5 11L12 3c3 0 3 3 2 6.5h4.5c1.6 0 2.6 1.3 2.2 2.8l-1.5 6C18.9 19.4 18 20 17 20H7.5zM4 11v9';

export type FeedbackValue = 'up' | 'down' | null;

declare module '../base/events.js' {
  interface GhostEventDetails {
    'ghost-feedback': { readonly value: FeedbackValue; readonly messageId?: string };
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
    return html`<button type="button" part=${value} class="button quiet square" aria-label=${label} title=${label} aria-pressed=${pressed ? 'true' : 'false'} @click=${rate}>${icon(THUMB, value)}</button>`;
  }

  override render() {
    return html`${this.renderThumb('up', this.t('goodReply'))}${this.renderThumb('down', this.t('badReply'))}`;
  }
}
