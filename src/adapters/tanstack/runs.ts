import type { ChatClient, UIMessage } from '@tanstack/ai-client';
import { DISCONNECTED } from '../../../runtime/adapter/failure.js';
import { isRecord } from '../../../runtime/equal.js';
import type { RunEnding, Thread } from '../shared/ag-ui-wire/thread.js';
import { causeOf } from './connection.js';

type Snapshot = ReturnType<ChatClient['getSnapshot']>;

/** The model that the client names when it makes up the finish of a stream that had none. */
const MADE_UP_FINISH = 'connect-wrapper';

/** Reports every run of the client to the thread, whoever starts it. */
export function followRuns(client: ChatClient, thread: Thread<UIMessage>): void {
  let shownError: Error | undefined;
  let sawRunStart = false;

  function endingOf({ error, runId }: Snapshot): RunEnding {
    if (error) return causeOf(error);
    // A run that ends by itself gives up its ID before it stops loading. One that is stopped does not.
    if (runId) return 'stopped';
    const reported: unknown = thread.notes.lastReply()?.metadata?.tanstack;
    return sawRunStart && isRecord(reported) && reported.model === MADE_UP_FINISH ? DISCONNECTED : 'complete';
  }

  function end(snapshot: Snapshot): void {
    const resumed = !!thread.batch;
    shownError = snapshot.error;
    thread.notes.reconcile();
    const reopened = thread.end(endingOf(snapshot));
    // After any failure the client offers its interrupts again, even if the tool has run.
    if (resumed && !reopened && snapshot.error) client.setMessagesManually(client.getMessages());
  }

  function showInterrupts(): void {
    const { interrupts } = client.getInterruptState();
    const answerable = new Set(interrupts.flatMap(({ id, canResolve }) => (canResolve ? id : [])));
    thread.pause(client.getInterruptDescriptors().filter(({ id }) => answerable.has(id)));
    for (const { id, canResolve, reason, message } of interrupts) {
      // An interrupt that this client cannot answer is shown as data.
      if (canResolve || thread.notes.has(id)) continue;
      thread.keep({ type: 'data', id, name: 'interrupt', data: { id, reason, message } });
    }
  }

  function sync(): void {
    const snapshot = client.getSnapshot();
    const { isLoading, interruptState, runId, sessionGenerating, error } = snapshot;
    if (isLoading || interruptState.resuming) {
      if (!thread.run) {
        sawRunStart = false;
        thread.begin();
      }
      const run = thread.run!;
      run.id = runId ?? run.id;
      sawRunStart ||= sessionGenerating;
      if (!run.started && (sessionGenerating || thread.hasGrown())) thread.started();
    } else {
      if (thread.run) end(snapshot);
      else if (error !== shownError) thread.fail((shownError = error) && causeOf(error));
      showInterrupts();
    }
    thread.owner.changed();
  }

  thread.owner.signal.addEventListener('abort', client.subscribeSnapshot(sync));
  sync();
}
