import { html, type ReactiveController } from 'lit';
import { button } from '../../shared/base/controls.js';
import { emit } from '../../shared/base/events.js';
import { CHEVRON } from '../../shared/theme/icons.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { BaseView } from '../../shared/lazy/view.js';
import type { GhostBranchPicker } from './branch-picker.js';
import { styles } from './styles.js';

/** The last step asked for. Another version is usually another message, so the picker that had focus is replaced. */
let lastStep: { picker: WeakRef<Element>; part: string; index: number } | undefined;

export class BranchView extends BaseView<GhostBranchPicker> implements ReactiveController {
  readonly styles = [styles];

  constructor(host: GhostBranchPicker, localizer: Localizer) {
    super(host, localizer);
    host.addController(this);
  }

  private renderStep(part: 'previous' | 'next', index: number) {
    return button({
      label: this.t(`${part}Branch`),
      icon: CHEVRON,
      look: `quiet ${part}`,
      part,
      off: this.host.disabled || index < 0 || index >= this.host.count ? '' : undefined,
      onClick: () => {
        lastStep = { picker: new WeakRef(this.host), part, index };
        emit(this.host, 'ghost-branch', { index, messageId: this.host.messageId });
      },
    });
  }

  hostUpdated(): void {
    if (lastStep?.index !== this.host.index || !(this.host.count > 1)) return;
    const picker = lastStep.picker.deref();
    if (picker !== this.host && picker?.isConnected) return;
    if (document.activeElement === document.body)
      this.host.renderRoot.querySelector<HTMLElement>(`.${lastStep.part}`)?.focus({ preventScroll: true });
    lastStep = undefined;
  }

  render() {
    const count = Number(this.host.count);
    const number = Math.min(Math.max(this.host.index || 0, 0), count - 1) + 1;
    const { lang } = this.localizer;
    return html`${this.renderStep('previous', number - 2)}<span part="position" aria-hidden="true">${number.toLocaleString(lang)} / ${count.toLocaleString(lang)}</span><span class="unseen" role="status">${this.t('branch', { number, count })}</span>${this.renderStep('next', number)}`;
  }
}
