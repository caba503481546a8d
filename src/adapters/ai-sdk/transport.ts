import type { ChatTransport, UIMessage } from 'ai';
import { DISCONNECTED, errorOf } from '../../../runtime/adapter/failure.js';
import type { Run, RunOutcome } from '../../../runtime/conversation/driver.js';
import { endingOfFinishReason, failureOfFinishReason } from '../shared/finish-reasons.js';
import { createHttpFetch, isRepliedLater, type HttpOptions } from '../shared/http.js';
import type { Messages } from './binding.js';
import { readChunks, streamOf, type Chunks } from './chunks.js';
import { isUnfinished } from './draft.js';
import { historyOf, type MissingResult } from './history.js';
import { createRenamer } from './repeats.js';
import type { AiSdkMessage } from './types.js';

export interface TransportOptions extends HttpOptions {
  readonly url: string;
  readonly credentials?: RequestCredentials;
}

interface TransportHost {
  readonly threadId: string;
  readonly options: () => TransportOptions;
  readonly missingResult: MissingResult;
  readonly messages: () => Messages;
  /** The run that the chat is in. */
  readonly run: () => Run | undefined;
  /** Called for each request, with the reply that it continues. */
  readonly onRequest: (continued: AiSdkMessage | undefined) => void;
}

/** A replay that has been opened, for the chat's next request to take in place of a new response. */
interface OpenReplay {
  readonly chunks: Chunks;
  readonly request: AbortController;
}

const STOP_PATIENCE_MS = 5000;

/** Where a server replays a thread's run. The IDs `.` and `..` have no address, since they would lead to another route. */
function runAddressOf(url: string, threadId: string): string | undefined {
  if (threadId === '.' || threadId === '..') return undefined;
  return url.replace(/\/?(?=[?#]|$)/, `/${encodeURIComponent(threadId)}/stream`);
}

function replyIn(messages: Messages): AiSdkMessage | undefined {
  return messages.at(-1)?.role === 'assistant' ? messages.at(-1) : undefined;
}

/** Speaks the protocol of the SDK's `DefaultChatTransport`, and sees all that its chat does not record. */
export function createTransport(host: TransportHost) {
  const { url } = host.options();
  const httpFetch = createHttpFetch(host.options);
  let ending: RunOutcome['ending'];
  let finished = false;
  /** The run whose request the server took without a reply. */
  let repliedLater: Run | undefined;
  let openReplay: OpenReplay | undefined;
  /** The request that tells the server of the last Stop. */
  let stopping: Promise<unknown> | undefined;

  async function* follow(chunks: Chunks, messages: Messages, continued: AiSdkMessage | undefined): Chunks {
    const rename = createRenamer(messages, continued);
    ending = undefined;
    finished = false;
    for await (const chunk of chunks) {
      host.run()?.accept();
      if (chunk.type === 'abort') ending = 'stopped';
      if (chunk.type === 'finish') {
        const failure = failureOfFinishReason(chunk.finishReason);
        if (failure) throw errorOf(failure);
        ending = chunk.finishReason === 'interrupted' ? 'stopped' : endingOfFinishReason(chunk.finishReason);
        finished = true;
      }
      const renamed = rename(chunk);
      if (renamed) yield renamed;
    }
  }

  /** Gives nothing if the server has no run to replay. */
  async function fetchReplay(signal?: AbortSignal, headers?: HeadersInit): Promise<Chunks | undefined> {
    const address = runAddressOf(url, host.threadId);
    if (!address) return undefined;
    const response = await httpFetch(address, { headers, credentials: host.options().credentials, signal });
    return response.status === 204 ? undefined : readChunks(response, address);
  }

  /** A server that replays runs lets them outlive their request, so an abort does not stop one. It may lack this route. */
  function stopOnServer(): void {
    const address = runAddressOf(url, host.threadId);
    if (!address) return;
    const { credentials } = host.options();
    const request = { method: 'DELETE', credentials, keepalive: true };
    const answered = httpFetch(address, { ...request, signal: AbortSignal.timeout(STOP_PATIENCE_MS) });
    stopping = answered.then((response) => response.body?.cancel()).catch(() => {});
  }

  const transport: ChatTransport<UIMessage> = {
    resumeStreamIsReplay: true,
    async sendMessages({ chatId, messages, trigger, messageId, abortSignal, ...given }) {
      const run = host.run();
      const continued = trigger === 'regenerate-message' ? undefined : replyIn(messages);
      const replay = openReplay;
      openReplay = undefined;
      host.onRequest(continued);
      // The SDK leaves a response open when it fails to process one of its chunks.
      const signal = AbortSignal.any([abortSignal, run?.signal].filter((signal) => !!signal));
      if (replay) {
        signal.addEventListener('abort', () => replay.request.abort());
        return streamOf(follow(replay.chunks, messages, continued));
      }

      const headers = new Headers(given.headers);
      if (!headers.has('content-type')) headers.set('content-type', 'application/json');
      const history = historyOf(messages, host.missingResult);
      const body = { ...(await run?.body()), ...given.body, id: chatId, messages: history, trigger, messageId };
      const { credentials } = host.options();
      // A Stop that reached the server after this request would end the new run.
      if (stopping) await stopping;
      signal.throwIfAborted();
      const response = await httpFetch(url, {
        method: 'POST',
        headers,
        body: JSON.stringify(body),
        credentials,
        signal,
      });
      run?.accept();
      if (isRepliedLater(response)) {
        repliedLater = run;
        return new ReadableStream({ start: (chunks) => chunks.close() });
      }
      return streamOf(follow(readChunks(response, url), messages, continued));
    },
    /** For the application's own call of `resumeStream`, after which the SDK builds the reply anew. */
    async reconnectToStream({ abortSignal, headers }) {
      const chunks = await fetchReplay(abortSignal, headers);
      const reply = replyIn(host.messages());
      const cut = reply && isUnfinished(reply) ? { ...reply, parts: [] } : undefined;
      return chunks ? streamOf(follow(chunks, host.messages().slice(0, reply && -1), cut)) : null;
    },
  };

  return {
    transport,
    fetchReplay,
    stopOnServer,
    useReplay: (replay: OpenReplay) => void (openReplay = replay),
    outcome(): RunOutcome {
      if (repliedLater && repliedLater === host.run()) return { repliesLater: true };
      const reply = replyIn(host.messages());
      return !ending && !finished && reply && isUnfinished(reply) ? { error: DISCONNECTED } : { ending };
    },
  };
}
