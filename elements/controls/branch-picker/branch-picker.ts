import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { emit } from '../../shared/base/events.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { ContextValue } from '../../shared/controllers/context-value.js';
import { button } from '../../shared/templates/button.js';
import { baseStyles, buttonStyles } from '../../shared/theme/base.js';
import { CHEVRON } from '../../shared/theme/icons.js';
import { pickerFocusContext } from './focus-context.js';
import { styles } from './styles.js';

declare module '../../shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-branch': { readonly index: number; readonly messageId?: string };
  }
}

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

  private readonly sharedFocus = new ContextValue(this, pickerFocusContext);
  /** Only a picker that has just appeared can be the successor of another. */
  private isNew = true;

  private step(part: string, index: number): void {
    const shared = this.sharedFocus.value;
    if (shared) shared.lastStep = { picker: new WeakRef(this), part, index };
    emit(this, 'ghost-branch', { index, messageId: this.messageId });
  }

  /** Takes focus if this picker shows the version that the reader stepped to, and the picker that they used is gone. */
  protected override updated(): void {
    const { isNew } = this;
    this.isNew = false;
    const shared = this.sharedFocus.value;
    const step = shared?.lastStep;
    if (step?.index !== this.index || !(this.count > 1)) return;
    const picker = step.picker.deref();
    if (picker !== this && (picker?.isConnected || !isNew)) return;
    // When the old picker goes, focus falls to the body, from where a thread takes it to its viewport.
    if (document.activeElement === document.body || shared!.isFocusParked()) {
      this.renderRoot.querySelector<HTMLElement>(`.${step.part}`)?.focus({ preventScroll: true });
    }
    shared!.lastStep = undefined;
  }

  private renderStep(part: 'previous' | 'next', index: number) {
    return button({
      label: this.t(`${part}Branch`),
      icon: CHEVRON,
      classes: `quiet ${part}`,
      part,
      disabled: this.disabled || index < 0 || index >= this.count,
      onClick: () => this.step(part, index),
    });
  }

  override render() {
    const count = Number(this.count);
    if (!(count > 1)) return nothing;
    const number = Math.min(Math.max(this.index || 0, 0), count - 1) + 1;
    const { lang } = this.localizer;
    return html`
      ${this.renderStep('previous', number - 2)}
      <span part="position" aria-hidden="true">${number.toLocaleString(lang)} / ${count.toLocaleString(lang)}</span>
      <span class="unseen" role="status">${this.t('branch', { number, count })}</span>
      ${this.renderStep('next', number)}
    `;
  }
}
