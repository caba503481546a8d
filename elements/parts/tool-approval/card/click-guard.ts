import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** Less than it takes to notice a card, let alone read it. */
const SETTLE_MS = 450;

/** Tells a click that was meant for the card from one that the card caught by appearing or moving under the pointer. */
export class ClickGuard implements ReactiveController {
  /** False for a moment after a request appears. */
  settled = false;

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

  /** Starts the wait again, for a new request. */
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
    // The keyboard and assistive technology act on the focused control, and the card never takes focus.
    if (click.detail === 0) return true;
    const slidUnder = this.arrival && !this.arrival.moved && click.timeStamp - this.arrival.time < SETTLE_MS;
    return this.settled && click.detail === 1 && !slidUnder;
  }
}
