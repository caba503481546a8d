import { isServer, type ReactiveController, type ReactiveControllerHost } from 'lit';

/** Less than it takes to notice a card, let alone read it. */
const SETTLE_MS = 450;

/** Tells a click that was meant for the card from one that the card caught by appearing, changing or moving. */
export class ClickGuard implements ReactiveController {
  /** False for a moment after each `reset`. */
  settled = !isServer;

  private timer?: number;
  private arrival?: { time: number; moved: boolean };

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  hostDisconnected(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  hostUpdated(): void {
    if (this.settled) return;
    this.timer ??= window.setTimeout(() => {
      this.settled = true;
      this.host.requestUpdate();
    }, SETTLE_MS);
  }

  /** Starts the wait, for a new request. */
  reset(): void {
    this.hostDisconnected();
    this.settled = false;
  }

  /** For `pointerover` and `pointermove` on the buttons. A button that slides under a resting pointer gets only the first. */
  readonly track = (event: PointerEvent): void => {
    if (event.type === 'pointerover') this.arrival = { time: event.timeStamp, moved: event.pointerType !== 'mouse' };
    else if (this.arrival) this.arrival.moved = true;
  };

  accepts(click: MouseEvent): boolean {
    // A click by keyboard or assistive technology has no pointer.
    if (click.detail === 0) return this.settled;
    const slidUnder = this.arrival && !this.arrival.moved && click.timeStamp - this.arrival.time < SETTLE_MS;
    return this.settled && click.detail === 1 && !slidUnder;
  }
}
