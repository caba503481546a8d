import type { ReactiveController, ReactiveControllerHost } from 'lit';

const TICK_MS = 5000;
/** This many ticks with nothing new, which is 10 to 15 seconds, make a stall. */
const STALL_TICKS = 3;

/** Notices when a run has shown nothing new for a long time. A token costs it no timer. */
export class StallWatch implements ReactiveController {
  private quietTicks = 0;
  private timer?: ReturnType<typeof setInterval>;

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  get isStalled(): boolean {
    return this.quietTicks >= STALL_TICKS;
  }

  /** `isWaiting` says that the backend, and not the reader, has the next move. */
  observe(isWaiting: boolean, hasProgressed: boolean): void {
    if (hasProgressed || !isWaiting) {
      if (this.isStalled) queueMicrotask(() => this.host.requestUpdate());
      this.quietTicks = 0;
    }
    if (isWaiting)
      this.timer ??= setInterval(() => ++this.quietTicks === STALL_TICKS && this.host.requestUpdate(), TICK_MS);
    else this.hostDisconnected();
  }

  hostDisconnected(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }
}
