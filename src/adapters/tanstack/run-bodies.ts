// A client of the application's own takes no values for one run. So the driver leaves each run's `body` here, and a connection
// from `createTanStackConnection` finds it by the thread and the prompt that the run is for.

import type { Run } from '../../../runtime/conversation/driver.js';
import { isPrompt, type NativeMessage } from '../shared/ag-ui-wire/dialect.js';

const runs = new Map<string, Run>();
/** The runs whose `body` has been offered, and that no connection has asked for. */
const untaken = new WeakSet<Run>();

const keyOf = (threadId: string, messages: readonly NativeMessage[]) =>
  JSON.stringify([threadId, messages.findLast(isPrompt)?.id]);

/** Holds until the run is over. */
export function offerBody(threadId: string, messages: readonly NativeMessage[], run: Run): void {
  const key = keyOf(threadId, messages);
  runs.set(key, run);
  untaken.add(run);
  run.signal.addEventListener('abort', () => runs.get(key) === run && runs.delete(key));
}

export function bodyFor(threadId: string, messages: readonly NativeMessage[]): Promise<object | undefined> | undefined {
  return takeBody(runs.get(keyOf(threadId, messages)));
}

export function takeBody(run: Run | undefined): Promise<object | undefined> | undefined {
  if (run) untaken.delete(run);
  return run?.body();
}

/** A client does not tell which connection it has, so this is known only once the request has gone. */
export function warnIfBodyWasLeft(run: Run): void {
  if (!untaken.delete(run)) return;
  console.warn(
    "Ghost UI: the composer's fields were not sent, because this TanStack AI connection cannot carry them. Connect with createTanStackConnection.",
  );
}
