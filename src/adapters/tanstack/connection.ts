import { fetchServerSentEvents, type ResumableConnectConnectionAdapter } from '@tanstack/ai-client';
import { DISCONNECTED, failureOf } from '../../../runtime/adapter/failure.js';
import { isRecord } from '../../../runtime/equal.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import { createEventFetch } from '../shared/ag-ui-wire/event-fetch.js';
import { RequestError, type HttpOptions } from '../shared/http.js';

type Connect = ResumableConnectConnectionAdapter['connect'];
export type Chunk = ReturnType<Connect> extends AsyncIterable<infer Item> ? Item : never;

/** The client passes on only the text of these errors. */
const CUT_OFF = /^(Stream response body read failed|Stream ended with unterminated|Durable run )/;

export function causeOf(error: unknown): ChatFailure {
  if (isRecord(error) && error.cause instanceof RequestError) return failureOf(error.cause);
  const failure = failureOf(error);
  return CUT_OFF.test(failure.message) ? DISCONNECTED : failure;
}

/** A run finishes once for each round of tool calls, and only its last finish ends it. */
function endsRun(chunk: Chunk): boolean {
  const { type, outcome, finishReason, metadata } = chunk as {
    type: string;
    outcome?: { type: string };
    finishReason?: string;
    metadata?: { tanstack?: { finishReason?: string; loopStopped?: boolean } };
  };
  if (type !== 'RUN_FINISHED') return type === 'RUN_ERROR';
  const goesOn = (finishReason ?? metadata?.tanstack?.finishReason) === 'tool_calls';
  return !goesOn || outcome !== undefined || metadata?.tanstack?.loopStopped === true;
}

/**
 * The SDK's own connection, except that it reads any valid event stream, names the cause of a failed
 * request, and does not take a stream that merely stops for a finished reply.
 */
export function createTanStackConnection(url: string, options: HttpOptions = {}): ResumableConnectConnectionAdapter {
  const connection = fetchServerSentEvents(url, { fetchClient: createEventFetch(options) });
  return {
    ...connection,
    async *connect(messages, data, signal, run) {
      let failure = DISCONNECTED;
      let ended = false;
      try {
        for await (const chunk of connection.connect(messages, data, signal, run)) {
          ended = endsRun(chunk) || (ended && chunk.type !== ('RUN_STARTED' as Chunk['type']));
          yield chunk;
        }
      } catch (error) {
        failure = causeOf(error);
      }
      if (!ended && !signal?.aborted)
        yield { type: 'RUN_ERROR', threadId: run.threadId, runId: run.runId, ...failure } as Chunk;
    },
  };
}
