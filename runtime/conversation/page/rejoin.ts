import { createBackoff } from '../backoff.js';
import { isTemporary } from '../delivery.js';
import type { PageDriver } from '../driver.js';

/** Asks the server again and again for a run that was cut, until it answers or the reader does something else. */
export function createRejoin(driver: Pick<PageDriver<never>, 'rejoin'>, changed: () => void, lifetime: AbortSignal) {
  let request: AbortController | undefined;
  let waiting = false;
  /** The server has said that it has no run to give. */
  let nothingToRejoin = false;
  // A failed attempt leaves the run's own failure on screen.
  const backoff = createBackoff(() => void attempt().catch(() => {}), lifetime);

  function later(schedule = backoff.schedule): void {
    if (!driver.rejoin) return;
    waiting = true;
    schedule();
  }

  async function attempt(): Promise<void> {
    if (request || !driver.rejoin) return;
    const { signal } = (request = new AbortController());
    waiting = false;
    changed();
    try {
      const rejoined = await driver.rejoin(AbortSignal.any([signal, lifetime]));
      if (!signal.aborted) nothingToRejoin = !rejoined;
    } catch (error) {
      if (signal.aborted) return;
      if (isTemporary(error)) later();
      throw error;
    } finally {
      if (request?.signal === signal) request = undefined;
      changed();
    }
  }

  /** For a run that has begun, which is the rejoined one or makes it needless. */
  function pause(): void {
    request = undefined;
    waiting = nothingToRejoin = false;
    backoff.cancel();
  }

  return {
    later: () => later(),
    /** For a thread that has just been opened. Nothing has failed in this page, so there is no reason to wait. */
    soon: () => later(backoff.scheduleNow),
    now(): Promise<void> {
      backoff.reset();
      return attempt();
    },
    pause,
    /** For a command that changes the thread, after which a replay would land in the wrong place. */
    cancel(): void {
      request?.abort();
      pause();
    },
    isPossible: () => !!driver.rejoin && !nothingToRejoin,
    isUnderWay: () => waiting || !!request,
  };
}
