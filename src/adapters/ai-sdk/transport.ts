import * as sdk from 'ai';
import type { ChatTransport, UIMessage, UIMessageChunk } from 'ai';
import { DISCONNECTED, errorOf } from '../../../runtime/adapter/failure.js';
import { createHttpFetch, responseError, type HttpOptions } from '../shared/http.js';

type Chunks = ReadableStream<UIMessageChunk>;

export interface TransportOptions extends HttpOptions {
  readonly url: string;
  /** More fields for the body of each request. */
  readonly body?: object | (() => object | Promise<object>);
  readonly credentials?: RequestCredentials;
}

interface TransportHooks {
  /** The server says that the run was aborted. */
  readonly onAbort: () => void;
  /** The reply that a replay stands for, when the server does not name it. */
  readonly cutReplyId: () => string | undefined;
}

/** The SDK takes any end of the stream for success. This one fails if the server had not finished. */
function watch(chunks: Chunks, url: string, onAbort: () => void, replyId?: string): Chunks {
  const reader = chunks.getReader();
  let state: 'empty' | 'unframed' | 'started' | 'finished' = 'empty';
  return new ReadableStream(
    {
      async pull(controller) {
        const { done, value: chunk } = await reader.read().catch((error: unknown) => {
          if (!(error instanceof TypeError)) throw error;
          if (state !== 'finished') throw errorOf(DISCONNECTED);
          return { done: true, value: undefined } as const;
        });
        if (done) {
          if (state === 'started') throw errorOf(DISCONNECTED);
          if (state !== 'empty') return controller.close();
          throw responseError(url, { status: 200 });
        }
        // A stream that is written by hand may have neither `start` nor `finish`.
        if (state === 'empty') state = 'unframed';
        if (chunk.type === 'start' || chunk.type === 'start-step') state = 'started';
        if (chunk.type === 'finish' || chunk.type === 'abort') state = 'finished';
        if (chunk.type === 'abort') onAbort();
        if (chunk.type === 'finish' && chunk.finishReason === 'error') throw new Error('The model failed to finish.');
        controller.enqueue(chunk.type === 'start' ? { ...chunk, messageId: chunk.messageId ?? replyId } : chunk);
      },
      cancel: (reason) => reader.cancel(reason),
    },
    // A failure discards whatever is queued, so nothing is read ahead.
    { highWaterMark: 0 },
  );
}

export function createTransport(options: TransportOptions, hooks: TransportHooks): ChatTransport<UIMessage> {
  const { url: api, body, credentials } = options;
  const http = new sdk.DefaultChatTransport({ api, body, credentials, fetch: createHttpFetch(options) });
  return {
    resumeStreamIsReplay: true,
    sendMessages: async (request) => watch(await http.sendMessages(request), api, hooks.onAbort),
    async reconnectToStream(request) {
      const chunks = await http.reconnectToStream(request);
      return chunks && watch(chunks, api, hooks.onAbort, hooks.cutReplyId());
    },
  };
}
