import { fetchServerSentEvents, type ResumableConnectConnectionAdapter, type UIMessage } from '@tanstack/ai-client';
import { DISCONNECTED } from '../../../runtime/adapter/failure.js';
import type { ToolDefinition } from '../../../runtime/conversation/tools.js';
import type { NativeMessage } from '../shared/ag-ui-wire/dialect.js';
import { createEventFetch } from '../shared/ag-ui-wire/event-fetch.js';
import { createMessageRenamer, finishReasonOf, withMergedDeltas, type WireEvent } from '../shared/ag-ui-wire/events.js';
import type { HttpOptions } from '../shared/http.js';
import { causeOf } from './failures.js';
import { reportOf } from './projection.js';
import { withRepeatedCallsRenamed } from './repeated-calls.js';
import { bodyFor } from './run-bodies.js';

type Connect = ResumableConnectConnectionAdapter['connect'];
export type Chunk = ReturnType<Connect> extends AsyncIterable<infer Item> ? Item : never;

/** A run finishes once for each round of tool calls, and only its last finish ends it. */
function endsRun(event: WireEvent): boolean {
  if (event.type !== 'RUN_FINISHED') return event.type === 'RUN_ERROR';
  return finishReasonOf(event) !== 'tool_calls' || event.outcome !== undefined || reportOf(event).loopStopped === true;
}

export interface ConnectionHost {
  readonly options: () => HttpOptions;
  /** More `forwardedProps` for the run that is starting. */
  readonly body: (threadId: string, messages: readonly NativeMessage[]) => Promise<object | undefined> | undefined;
  /** The browser tools, which the server is told of beside the client's own. */
  readonly tools?: () => readonly ToolDefinition[];
  /** The thread as the page shows it, where that has more messages than are sent. */
  readonly messages?: () => readonly NativeMessage[];
  /** Called as a run starts, with the messages that it is sent. It may give the run's events, and then no request is made. */
  readonly onConnect?: (runId: string, messages: readonly NativeMessage[]) => AsyncIterable<Chunk> | undefined;
  /** Called for each event that has an ID, which only a durable run's have. */
  readonly onEventId?: () => void;
}

export function createConnection(url: string, host: ConnectionHost): ResumableConnectConnectionAdapter {
  const connection = fetchServerSentEvents(url, {
    fetchClient: createEventFetch(host.options, { onEventId: host.onEventId }),
  });

  async function* relay(
    open: () => Promise<AsyncIterable<Chunk>>,
    thread: readonly NativeMessage[],
    run: object,
    signal?: AbortSignal,
  ) {
    const rename = createMessageRenamer(thread);
    let failure: ReturnType<typeof causeOf> = DISCONNECTED;
    let ended = false;
    try {
      for await (const event of withMergedDeltas((await open()) as AsyncIterable<WireEvent>)) {
        if (signal?.aborted) return;
        ended = endsRun(event) || (ended && event.type !== 'RUN_STARTED');
        yield rename(event) as Chunk;
      }
    } catch (error) {
      failure = causeOf(error);
    }
    const { unsent, ...cause } = failure;
    // Of an error event, the client hands on only the message, the code and the raw event.
    if (!ended && !signal?.aborted)
      yield { type: 'RUN_ERROR', ...run, ...cause, ...(unsent && { rawEvent: { unsent } }) } as Chunk;
  }

  return {
    ...connection,
    connect(messages, data, signal, run) {
      const replay = host.onConnect?.(run.runId, messages as NativeMessage[]);
      const ids = { threadId: run.threadId, runId: run.runId };
      const request = new AbortController();
      async function send() {
        const clientTools = [...(run.clientTools ?? []), ...(host.tools?.() ?? [])];
        if (replay) return replay;
        const body = await host.body(run.threadId, messages as NativeMessage[]);
        return connection.connect(
          messages,
          { ...data, ...body },
          AbortSignal.any([request.signal, ...(signal ? [signal] : [])]),
          { ...run, clientTools },
        );
      }
      function cutShort() {
        request.abort();
        return { type: 'RUN_FINISHED', ...ids, finishReason: 'stop' };
      }
      async function open() {
        const events = await send();
        const browserTools = host.tools?.().map(({ name }) => name) ?? [];
        if (!browserTools.length) return events;
        const context = { messages: messages as UIMessage[], browserTools, cutShort };
        return withRepeatedCallsRenamed(events as AsyncIterable<WireEvent>, context) as AsyncIterable<Chunk>;
      }
      const thread = host.messages?.() ?? (messages as NativeMessage[]);
      return relay(open, thread, ids, signal);
    },
  };
}

/**
 * The SDK's own connection, except that it reads any valid event stream, names the cause of a failed request, merges
 * deltas that arrive together, sends the composer's `fields`, and does not take a stream that merely stops for a finished reply.
 */
export function createTanStackConnection(url: string, options: HttpOptions = {}): ResumableConnectConnectionAdapter {
  return createConnection(url, { options: () => options, body: bodyFor });
}
