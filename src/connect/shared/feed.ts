// Follows the messages that a server has for a thread outside any run, such as a human agent's.

import { LauncherMemory } from '../../../elements/workspace/launcher/remembered.js';
import { isBusy } from '../../../runtime/adapter/capabilities.js';
import { createBackoff } from '../../../runtime/conversation/backoff.js';
import { isTemporary } from '../../../runtime/conversation/delivery.js';
import type { AppendedMessage } from '../../../runtime/conversation/outside.js';
import { refuse } from '../../../runtime/error.js';
import type { ChatAuthor } from '../../../runtime/model/message.js';
import { createHttpFetch, isEventStream, responseError, type HttpOptions } from '../../adapters/shared/http.js';
import { readEvents } from '../../adapters/shared/sse.js';
import type { TagRuntime } from './backend.js';

export interface Feed {
  readonly url: string;
  readonly runtime: TagRuntime;
  /** The ID that the backend knows the thread by, once there is one. */
  readonly threadId: () => string | undefined;
  readonly http: () => HttpOptions;
  readonly persist?: string;
  readonly onError: (error: unknown) => void;
}

function applyEvent(runtime: TagRuntime, name: string, data: string): void {
  if (name === 'typing') runtime.setTyping((JSON.parse(data) as ChatAuthor | null) ?? undefined);
  if (name !== 'message') return;
  const message = JSON.parse(data) as AppendedMessage | null;
  if (!message?.id) refuse('invalid', 'Give each message of the feed an id, so that it shows only once.');
  runtime.append(message);
}

/** Listens until `lifetime` aborts. A server that answers 204 has nothing to send, and is asked again after the next turn. */
export function followFeed({ url, runtime, threadId, http, persist, onError }: Feed, lifetime: AbortSignal): void {
  const httpFetch = createHttpFetch(http);
  const launcher = new LauncherMemory(persist);
  const backoff = createBackoff(() => void listen(), lifetime);
  let request: AbortController | undefined;
  /** The feed is open, or will be opened again without a new turn. */
  let isWanted = false;
  /** How the thread ended when the server was last asked. */
  let askedAfter: string | undefined;

  function endOfThread(): string {
    const last = runtime.getSnapshot().messages.at(-1);
    return `${last?.id} ${last?.status} ${last?.delivery}`;
  }

  /** The next page's launcher fetches the chat's code only for a feed that is wanted. */
  function setWanted(next: boolean): void {
    isWanted = next;
    launcher.write({ hasFeed: next || undefined });
  }

  /** Resolves with whether the server had a stream to give. */
  async function read(signal: AbortSignal): Promise<boolean> {
    const address = new URL(url, document.baseURI);
    address.searchParams.set('threadId', threadId()!);
    // A browser makes a second tab's request for the same address wait for the first, unless neither may be cached.
    const response = await httpFetch(address, { signal, cache: 'no-store', headers: { accept: 'text/event-stream' } });
    if (response.status === 204) return false;
    if (!isEventStream(response)) throw responseError(url, { status: response.status });
    for await (const { event = 'message', data } of readEvents(response)) {
      signal.throwIfAborted();
      try {
        if (data) applyEvent(runtime, event, data);
      } catch (error) {
        onError(error);
      }
    }
    return true;
  }

  /** A hidden page holds no connection, because over HTTP/1.1 all tabs of a site share six. */
  async function listen(): Promise<void> {
    request?.abort();
    backoff.cancel();
    if (!isWanted || document.hidden) return;
    const { signal } = (request = new AbortController());
    askedAfter = endOfThread();
    const goesOn = await read(signal).catch((error: unknown) => {
      if (!isTemporary(error)) onError(error);
      return isTemporary(error);
    });
    if (runtime.getSnapshot().controller.typing) runtime.setTyping();
    if (signal.aborted) return;
    if (goesOn) return backoff.schedule();
    setWanted(false);
    askAfterNewTurn();
  }

  function askAfterNewTurn(): void {
    const { loading, status } = runtime.getSnapshot().controller;
    if (isWanted || loading || !threadId()) return;
    if (askedAfter && (isBusy(status) || askedAfter === endOfThread())) return;
    setWanted(true);
    void listen();
  }

  const unsubscribe = runtime.subscribe(askAfterNewTurn);
  document.addEventListener('visibilitychange', () => void listen(), { signal: lifetime });
  addEventListener('online', () => void listen(), { signal: lifetime });
  lifetime.addEventListener('abort', () => {
    unsubscribe();
    request?.abort();
  });
  askAfterNewTurn();
}
