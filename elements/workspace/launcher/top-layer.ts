import type { LitElement, ReactiveController } from 'lit';
import { closestComposed, hostOf } from '../../shared/base/tree.js';

const DIALOG = ':modal, [aria-modal="true"], [role="dialog"], [role="alertdialog"]';

export function deepActiveElement(): HTMLElement | null {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused as HTMLElement | null;
}

function holds(outer: Element, inner: Element | undefined): boolean {
  return !!inner && (outer.contains(inner) || holds(outer, hostOf(inner)));
}

/**
 * Puts the box around the panel in the browser's top layer, where no `z-index` covers it, and keeps it at the launcher's
 * place. It leaves that layer while the reader is in a dialog of the page, which it would otherwise cover.
 *
 * The box is the popover, and not the `<dialog>` in it, because showing a dialog takes focus.
 */
export class TopLayer implements ReactiveController {
  private listening?: AbortController;

  constructor(
    private readonly host: LitElement,
    private readonly isWanted: () => boolean,
  ) {
    host.addController(this);
  }

  hostDisconnected(): void {
    this.listening?.abort();
    this.listening = undefined;
  }

  hostUpdated(): void {
    if (this.host.isConnected && this.isWanted()) this.listening ??= this.listen();
    else this.hostDisconnected();
    this.refresh();
  }

  private listen(): AbortController {
    const listening = new AbortController();
    const options = { capture: true, passive: true, signal: listening.signal };
    // A dialog that is removed with focus in it fires nothing, so the next key or movement of the pointer has to tell.
    for (const type of ['focusin', 'close', 'keyup', 'pointerover', 'resize', 'scroll'])
      addEventListener(type, this.refresh, options);
    return listening;
  }

  private get isBehindDialog(): boolean {
    const { host } = this;
    const focused = deepActiveElement();
    const dialog = (focused && closestComposed(focused, DIALOG)) ?? document.querySelector('dialog:modal');
    return !!dialog && !holds(dialog, host) && !holds(host, dialog);
  }

  private readonly refresh = (): void => {
    const { host } = this;
    const box = host.renderRoot.querySelector<HTMLElement>('.layer')!;
    if (!this.listening || this.isBehindDialog) {
      box.removeAttribute('popover');
      box.removeAttribute('style');
      return;
    }
    const { left, top, width, height } = host.getBoundingClientRect();
    Object.assign(box.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
    if (box.matches(':popover-open')) return;
    box.popover = 'manual';
    box.showPopover();
  };
}
