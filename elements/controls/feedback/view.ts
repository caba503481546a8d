import { html } from 'lit';
import { emit } from '../../shared/base/events.js';
import { icon } from '../../shared/theme/icons.js';
import { BaseView } from '../../shared/lazy/view.js';
import type { GhostFeedback } from './feedback.js';
import { styles } from './styles.js';

const THUMB = 'M7.5 11L12 3c3 0 3 3 2 6.5h4.5c1.6 0 2.6 1.3 2.2 2.8l-1.5 6C18.9 19.4 18 20 17 20H7.5zM4 11v9';

export class FeedbackView extends BaseView<GhostFeedback> {
  readonly styles = [styles];

  private renderThumb(value: 'up' | 'down', label: string) {
    const pressed = this.host.value === value;
    const rate = () =>
      emit(this.host, 'ghost-feedback', { value: pressed ? null : value, messageId: this.host.messageId });
    return html`<button type="button" part=${value} class="button quiet square" aria-label=${label} title=${label} aria-pressed=${pressed ? 'true' : 'false'} @click=${rate}>${icon(THUMB, value)}</button>`;
  }

  render() {
    return html`${this.renderThumb('up', this.t('goodReply'))}${this.renderThumb('down', this.t('badReply'))}`;
  }
}
