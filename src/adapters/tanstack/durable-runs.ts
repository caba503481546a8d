// The client rejoins a durable run while its request lasts. This rejoins one after that, and after a reload.

import type { ResumableConnectConnectionAdapter } from '@tanstack/ai-client';
import { errorOf } from '../../../runtime/adapter/failure.js';
import { isTemporary } from '../../../runtime/conversation/delivery.js';
import type { NativeMessage } from '../shared/ag-ui-wire/dialect.js';
import type { WireEvent } from '../shared/ag-ui-wire/events.js';
import type { Chunk } from './connection.js';
import type { createTanStackDriver } from './driver.js';
import { causeOf } from './failures.js';
import type { TanStackState } from './types.js';

type DurableRun = TanStackState['durableRun'];
type Replayer = Pick<ReturnType<typeof createTanStackDriver>, 'sentWith' | 'replay'>;

async function* withFirst(first: Chunk, rest: AsyncIterator<Chunk>): AsyncGenerator<Chunk> {
  yield first;
  yield* { [Symbol.asyncIterator]: () => rest };
}

export function createDurableRuns(restored: DurableRun) {
  let last = restored;
  /** Once one run of the server's was durable, a later one can be asked for even if its response was lost. */
  let isDurable = !!restored;
  let replay: AsyncIterable<Chunk> | undefined;

  return {
    last: () => (isDurable ? last : undefined),
    adopt: (run: DurableRun) => void (last = run),
    onEventId: () => void (isDurable = true),
    onConnect(runId: string, messages: readonly NativeMessage[]): AsyncIterable<Chunk> | undefined {
      const events = replay;
      replay = undefined;
      if (!events) last = { runId, after: messages.at(-1)?.id ?? '' };
      return events;
    },
    async rejoin(connection: ResumableConnectConnectionAdapter, chat: Replayer, signal: AbortSignal): Promise<boolean> {
      const { runId, after } = last!;
      if (!chat.sentWith(after)) return false;
      const request = new AbortController();
      const events = connection.joinRun(runId, AbortSignal.any([signal, request.signal]))[Symbol.asyncIterator]();
      const first = await events.next().catch((error: unknown) => {
        if (isTemporary(causeOf(error))) throw errorOf(causeOf(error));
      });
      const sent = chat.sentWith(after);
      if (!first || first.done || (first.value as WireEvent).type === 'RUN_ERROR' || signal.aborted || !sent) {
        request.abort();
        return false;
      }
      replay = withFirst(first.value, events);
      chat.replay(sent, runId).signal.addEventListener('abort', () => {
        replay = undefined;
        request.abort();
      });
      return true;
    },
  };
}
