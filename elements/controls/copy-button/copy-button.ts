import { html } from 'lit';
import { property, state } from 'lit/decorators.js';
import { copyText } from '../../shared/base/clipboard.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { baseStyles, buttonStyles } from '../../shared/theme/base.js';
import { ALERT, CHECK, COPY, icon } from '../../shared/theme/icons.js';
import { styles } from './styles.js';

const FEEDBACK_MS = 2000;

/**
 * Copies text and says whether that worked.
 *
 * @csspart copy-button - The button.
 */
export class GhostCopyButton extends GhostElement {
  static override styles = [baseStyles, buttonStyles, styles];

  /** The text, or a function that gives it at the time of the click. */
  @property() text: string | (() => string) = '';
  /** Gives the same content as HTML, for where it is pasted with its formatting. */
  @property({ attribute: false }) html?: () => string | undefined;
  /** Replaces the name "Copy". */
  @property() label?: string;

  @state() private outcome?: 'copied' | 'copyFailed';
  private timer?: number;

  private async handleClick(): Promise<void> {
    const copied = await copyText(typeof this.text === 'function' ? this.text() : this.text, this.html?.());
    this.outcome = copied ? 'copied' : 'copyFailed';
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => (this.outcome = undefined), FEEDBACK_MS);
  }

  override render() {
    const { outcome } = this;
    const label = this.label ?? this.t('copy');
    const failed = outcome === 'copyFailed';
    return html`
      <button
        type="button"
        part="copy-button"
        class="button quiet square"
        aria-label=${label}
        title=${label}
        @click=${this.handleClick}
      >
        ${icon(failed ? ALERT : outcome ? CHECK : COPY)}
      </button>
      <span role="status" class=${failed ? 'failure' : outcome ? 'unseen' : ''}>${outcome && this.t(outcome)}</span>
    `;
  }
}
