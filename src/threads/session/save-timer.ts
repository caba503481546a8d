import type { Place } from '../storage/place.js';

/** The pause between two saves of a reply that streams. */
const PAUSE_MS = { memory: 1000, browser: 250, server: 1000 };

/**
 * Says when a reply that streams is to be saved again. The pause counts from the end of the last save. Saves that followed
 * each other without one would leave a slow storage no moment for a rename or a pin.
 */
export function createSaveTimer({ kind }: Place, onDue: () => void, signal: AbortSignal) {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let saves = 0;
  let isWanted = false;

  function clear(): void {
    clearTimeout(timer);
    timer = undefined;
    isWanted = false;
  }

  function start(): void {
    isWanted = true;
    if (saves || signal.aborted) return;
    timer ??= setTimeout(() => {
      clear();
      onDue();
    }, PAUSE_MS[kind]);
  }

  signal.addEventListener('abort', clear);

  return {
    start,
    isPaused: () => saves > 0,
    /** `save` stores all that has changed so far. */
    async pauseFor(save: Promise<void>): Promise<void> {
      clear();
      saves++;
      try {
        await save;
      } finally {
        saves--;
        if (isWanted) start();
      }
    },
  };
}
