import type { LitElement, ReactiveController } from 'lit';

type Successor = HTMLElement & Partial<LitElement>;

/** Keeps focus in an element when an update removes the control that had it. Focus that is elsewhere is never taken. */
export class FocusKeeper implements ReactiveController {
  private hadFocus = false;
  /** The successor that is yet to be drawn and focused. Another update may remove it first. */
  private awaited?: Successor;

  /** `selectors` name what takes the focus over, best first. */
  constructor(
    private readonly host: LitElement,
    private readonly selectors: readonly string[],
  ) {
    host.addController(this);
  }

  hostUpdate(): void {
    this.hadFocus = !!(this.host.shadowRoot?.activeElement ?? this.awaited);
  }

  hostUpdated(): void {
    const root = this.host.shadowRoot!;
    if (!this.hadFocus || root.activeElement) return;
    const successor = this.selectors.map((selector) => root.querySelector<HTMLElement>(selector)).find(Boolean);
    void this.focus(successor ?? undefined);
  }

  private async focus(element: Successor | undefined): Promise<void> {
    this.awaited = element;
    if (element?.updateComplete) await element.updateComplete;
    if (this.awaited !== element) return;
    this.awaited = undefined;
    element?.focus({ preventScroll: true });
  }
}
