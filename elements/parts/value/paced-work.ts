import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** Work that may be paused at each `yield`. */
export type Steps<Result = void> = Generator<void, Result, void>;

const SLICE_MS = 5;
const MIN_REST_MS = 16;
/** After a job, the next waits this many times as long as that one took to start. */
const REST_FACTOR = 10;

/**
 * Runs an element's job in slices, so that a huge input blocks no frame. Requests that come meanwhile make one more run.
 * A job that reads a growing string pays for all of it in its first slice, so it is run less often as that gets slower.
 */
export class PacedWork implements ReactiveController {
  private steps?: Steps;
  private isWanted = false;
  private timer?: ReturnType<typeof setTimeout>;
  private restMs = MIN_REST_MS;

  constructor(
    private readonly host: ReactiveControllerHost & HTMLElement,
    private readonly job: () => Steps,
  ) {
    host.addController(this);
  }

  /** No run is under way or waiting. */
  get isDone(): boolean {
    return !this.isWanted && !this.steps;
  }

  /** Starts at once, unless a run is under way or has just ended. */
  request(): void {
    this.isWanted = true;
    if (this.timer === undefined && this.host.isConnected) this.runSlice();
  }

  /** Does all that is left, without a pause. */
  finish(): void {
    while (!this.isDone) this.step();
    this.host.requestUpdate();
  }

  hostConnected(): void {
    if (!this.isDone) this.runSlice();
  }

  hostDisconnected(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private step(): void {
    if (!this.steps) this.isWanted = false;
    this.steps ??= this.job();
    if (this.steps.next().done) this.steps = undefined;
  }

  private readonly runSlice = (): void => {
    this.timer = undefined;
    if (this.isDone) return;
    const isFirstSlice = !this.steps;
    const start = performance.now();
    do this.step();
    while (this.steps && performance.now() - start < SLICE_MS);
    if (isFirstSlice) this.restMs = Math.max(MIN_REST_MS, (performance.now() - start) * REST_FACTOR);
    this.timer = setTimeout(this.runSlice, this.steps ? 0 : this.restMs);
    if (!this.steps) this.host.requestUpdate();
  };
}
