// A burst of deltas can be handled in promises alone, with no gap in which the page could draw or take a click on Stop.

/** How long a stream may keep the page busy at a stretch, in milliseconds. */
const TIME_SLICE = 8;
/** Fewer items than this are never a burst, so a stream at a model's pace seldom pauses. */
const SHORTEST_BURST = 16;

/** Resolves in a task of its own. A timer would wait for a second or more in a background tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Returns a function to call after each item of a stream. When the page needs its turn, that gives a promise to await. */
export function createPacer(): () => Promise<void> | undefined {
  let items = 0;
  let resumedAt = performance.now();
  return () => {
    if (++items < SHORTEST_BURST || performance.now() - resumedAt < TIME_SLICE) return undefined;
    items = 0;
    return nextTask().then(() => void (resumedAt = performance.now()));
  };
}

export interface MergeRules<Delta> {
  /** Returns the two as one delta, if `later` continues `earlier`. */
  readonly merge: (earlier: Delta, later: Delta) => Delta | undefined;
  /**
   * How many milliseconds to collect what continues this delta, once it has been handed on. For an SDK that parses a
   * growing value again for each delta, a wait in proportion to its length keeps the cost linear.
   */
  readonly waitAfter?: (delta: Delta) => number;
}

/** Reads ahead of its consumer, and hands on as one the deltas that have arrived together. A failure comes after all of them. */
export async function* mergeDeltas<Delta>(
  source: AsyncIterable<Delta>,
  { merge, waitAfter }: MergeRules<Delta>,
): AsyncGenerator<Delta> {
  let queue: Delta[] = [];
  let ending: { readonly error?: unknown; readonly failed: boolean } | undefined;
  let arrivals = 0;
  let wake = () => {};
  const nextArrival = () => new Promise<void>((resolve) => (wake = resolve));

  async function readAhead(): Promise<void> {
    const pace = createPacer();
    for await (const delta of source) {
      if (ending) return;
      arrivals++;
      const merged = queue.length ? merge(queue.at(-1)!, delta) : undefined;
      if (merged) queue[queue.length - 1] = merged;
      else if (queue.push(delta)) wake();
      await pace();
    }
  }

  /** Waits while the queue holds nothing but the continuation of `last`. */
  async function collectAfter(last: Delta, until: number): Promise<void> {
    while (!ending && queue.length === 1 && performance.now() < until && merge(last, queue[0]!)) {
      const timer = setTimeout(() => wake(), until - performance.now());
      await nextArrival();
      clearTimeout(timer);
    }
  }

  void readAhead()
    .then(
      () => (ending = { failed: false }),
      (error: unknown) => (ending = { failed: true, error }),
    )
    .then(() => wake());

  const pace = createPacer();
  /** A wait costs as much as a delta does. While deltas arrive one by one, only a few wait, to see whether that is still so. */
  let turnsUntilWait = 1;
  let last: { readonly delta: Delta; readonly quietUntil: number } | undefined;
  try {
    while (queue.length || !ending) {
      if (!queue.length) await nextArrival();
      if (last) await collectAfter(last.delta, last.quietUntil);
      // The rest of a network packet is read in promises, which all run before the next task.
      if (--turnsUntilWait <= 0 || arrivals > 1) {
        await nextTask();
        turnsUntilWait = arrivals > 1 ? 1 : SHORTEST_BURST;
      }
      arrivals = 0;
      const deltas = queue;
      queue = [];
      for (const delta of deltas) {
        yield delta;
        last = { delta, quietUntil: performance.now() + (waitAfter?.(delta) ?? 0) };
        await pace();
      }
    }
    if (ending.failed) throw ending.error;
  } finally {
    ending ??= { failed: false };
  }
}
