const FIRST_DELAY = 1000;
const LONGEST_DELAY = 30_000;
/** A connection that lasted this long was a good one, so the next loss starts again from the shortest wait. */
const HEALTHY_AFTER = 10_000;

export interface Backoff {
  /** Calls `attempt` after a wait that doubles with each call. */
  readonly schedule: () => void;
  /** Calls `attempt` in the next task. */
  readonly scheduleNow: () => void;
  /** Drops the scheduled attempt. */
  readonly cancel: () => void;
  /** Drops the scheduled attempt, and starts again from the shortest wait. */
  readonly reset: () => void;
  /** Whether attempts have been scheduled since the last reset. */
  readonly isActive: () => boolean;
}

export function createBackoff(attempt: () => void, lifetime: AbortSignal): Backoff {
  let failures = 0;
  let attemptedAt = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  lifetime.addEventListener('abort', () => clearTimeout(timer));

  function run(): void {
    attemptedAt = Date.now();
    attempt();
  }

  return {
    schedule() {
      clearTimeout(timer);
      if (lifetime.aborted) return;
      if (Date.now() - attemptedAt > HEALTHY_AFTER) failures = 0;
      timer = setTimeout(run, Math.min(FIRST_DELAY * 2 ** failures++, LONGEST_DELAY));
    },
    scheduleNow() {
      clearTimeout(timer);
      if (!lifetime.aborted) timer = setTimeout(run);
    },
    cancel: () => clearTimeout(timer),
    reset() {
      clearTimeout(timer);
      timer = undefined;
      failures = 0;
    },
    isActive: () => timer !== undefined,
  };
}
