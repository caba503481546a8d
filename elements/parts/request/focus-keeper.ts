import type { LitElement, ReactiveController } from 'lit';

/** Keeps focus in an element when an update removes the control that had it. Focus that is elsewhere is never taken. */
export class FocusKeeper implements ReactiveController {
  private hadFocus = false;

  /** `selectors` name what takes the focus over, best first. */
  constructor(
    private readonly host: LitElement,
    private readonly selectors: readonly string[],
  ) {
    host.addController(this);
  }

  hostUpdate(): void {
    this.hadFocus = !!this.host.shadowRoot?.activeElement;
  }

  hostUpdated(): void {
    const root = this.host.shadowRoot!;
    if (!this.hadFocus || root.activeElement) return;
    const successor = this.selectors.map((selector) => root.querySelector<HTMLElement>(selector)).find(Boolean);
    void this.focus(successor);
  }

  private async focus(element: (HTMLElement & Partial<LitElement>) | null | undefined): Promise<void> {
    if (element?.updateComplete) await element.updateComplete;
    element?.focus({ preventScroll: true });
  }
}
