import { endsWithRequest } from '../last-turn.js';
import type { ChatMessage } from '../model/message.js';
import type { Keeper } from './keeper.js';
import { createStopwatch } from './stopwatch.js';

/** Runs the stopwatch while the backend works, and keeps its times among the keeper's facts. */
export function createWorkTimes<Native, Extras extends object>(
  keeper: () => Keeper<Native, Extras>,
  messages: () => readonly ChatMessage[],
) {
  /** A server may stay busy while it waits for the reader. */
  let isAsking = false;

  const stopwatch = createStopwatch({
    savedTime: (replyId) => keeper().read().facts.get(replyId)?.workedMs,
    saveTime(replyId, workedMs) {
      keeper().addFacts?.(replyId, { workedMs });
      return !!keeper().addFacts;
    },
  });

  /** Starts or stops the stopwatch. Call it after each change of the keeper's state. */
  function follow(): void {
    const { busy, reconnecting } = keeper().read();
    if ((busy && !isAsking) !== stopwatch.isRunning()) stopwatch.toggle(messages());
    if (reconnecting) stopwatch.forget();
  }

  function read() {
    const times = stopwatch.read(messages());
    if (!keeper().takesResponsesSingly || isAsking === endsWithRequest(messages().at(-1))) return times;
    isAsking = !isAsking;
    follow();
    return stopwatch.read(messages());
  }

  return { follow, read };
}
