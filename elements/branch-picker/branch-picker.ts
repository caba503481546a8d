import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { button } from '../base/controls.js';
import { emit } from '../base/events.js';
import { GhostElement } from '../base/ghost-element.js';
import { baseStyles, buttonStyles } from '../theme/base.js';
import { CHEVRON } from '../theme/icons.js';
import { styles } from './styles.js';

declare module '../base/events.js' {
  interface GhostEventDetails {
    'ghost-branch': { readonly index: number; readonly messageId?: string };
  }
}

/** The last step asked for. Another version is usually another message, so the picker that had focus is replaced. */
let lastStep: { picker: WeakRef<Element>; part: string; index: number } | undefined;

/**
 * Steps between the versions of a message. It shows nothing while there is only one.
 *
 * @fires ghost-branch - The reader asked for the version at `index`. Set `index` once it is shown.
 * @csspart previous - The button to the version before.
 * @csspart next - The button to the version after.
 * @csspart position - The number of the version, and the count.
 */
export class GhostBranchPicker extends GhostElement {
  static override styles = [baseStyles, buttonStyles, styles];

  /** The version on screen, from 0. */
  @property({ type: Number }) index = 0;
  @property({ type: Number }) count = 0;
  /** Turns both buttons off but leaves them focusable. */
  @property({ type: Boolean }) disabled = false;
  /** Passed on in the event. */
  @property({ attribute: 'message-id' }) messageId?: string;

  private renderStep(part: 'previous' | 'next', index: number) {
    return button({
      label: this.t(`${part}Branch`),
      icon: CHEVRON,
      look: `quiet ${part}`,
      part,
      off: this.disabled || index < 0 || index >= this.count ? '' : undefined,
      onClick: () => {
        lastStep = { picker: new WeakRef(this), part, index };
        emit(this, 'ghost-branch', { index, messageId: this.messageId });
      },
    });
  }

  protected override updated(): void {
    if (lastStep?.index !== this.index || !(this.count > 1)) return;
    const picker = lastStep.picker.deref();
    if (picker !== this && picker?.isConnected) return;
    if (document.activeElement === document.body)
      this.renderRoot.querySelector<HTMLElement>(`.${lastStep.part}`)?.focus({ preventScroll: true });
    lastStep = undefined;
  }

  override render() {
    const count = Number(this.count);
    if (!(count > 1)) return nothing;
    const number = Math.min(Math.max(this.index || 0, 0), count - 1) + 1;
    const { lang } = this.localizer;
    return html`${this.renderStep('previous', number - 2)}<span part="position" aria-hidden="true">${number.toLocaleString(lang)} / ${count.toLocaleString(lang)}</span><span class="unseen" role="status">${this.t('branch', { number, count })}</span>${this.renderStep('next', number)}`;
  }
}
