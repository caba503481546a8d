import { withCapabilities } from '../../../runtime/adapter/capabilities.js';
import { NO_FACTS, withFacts } from '../../../runtime/adapter/facts.js';
import { failureOf } from '../../../runtime/adapter/failure.js';
import { createRuntimeOwner, type OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import { createProjector, type ProjectorDefinition } from '../../../runtime/adapter/projector.js';
import { refuse, settledError } from '../../../runtime/error.js';
import { claimAnswer, claimDecision } from '../../../runtime/guards/requests.js';
import { createId } from '../../../runtime/id.js';
import type { ChatFailure, ChatStatus, InputAnswer, ToolApprovalDecision } from '../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatRuntimeInput } from '../../../runtime/model/snapshot.js';
import { converterFor, type AddressedFile } from './attachments.js';
import { RequestError } from './http.js';
import { createLink, type Follower, type Link } from './link.js';
import { loadBeforeSend } from './open-requests.js';
import type { RemoteOptions } from './options.js';

export interface RemoteRuntime extends OwnedRuntime {
  /** The server's ID for this thread, once it has one. */
  readonly getThreadId: () => string | undefined;
}

/** What a reducer knows. Records are immutable; their list is changed in place. */
export interface RemoteTranscript<Native> {
  readonly records: readonly Native[];
  readonly running: boolean;
  /** Why the last run failed. */
  readonly failure?: ChatFailure;
  readonly runId?: string;
  /** Why the thread takes no more messages. */
  readonly closed?: string;
  /** The ID of the message that is being written, which a cut stream leaves unfinished. */
  readonly openMessageId?: string;
}

export interface RemoteBackend<Native, Content, Extras> {
  readonly read: () => RemoteTranscript<Native>;
  readonly follow: Follower;
  /** The default is a stream that never ends. */
  readonly expectsMore?: () => boolean;
  readonly contentOf: (text: string, files: readonly AddressedFile[]) => Content;
  /** Whether `contentOf` is given the attachments, when the host has no converter of its own. */
  readonly inlineFiles?: boolean;
  /** Resolves when the message is in the transcript, and leaves nothing there if it rejects. */
  readonly send: (content: Content, signal: AbortSignal) => Promise<void>;
  /** The content of the last user message, if it can be sent again. */
  readonly lastContent: () => Content | undefined;
  readonly stop: () => Promise<void>;
  /** Whether there is paused work to stop although nothing is running. */
  readonly isPaused?: () => boolean;
  readonly decide?: (decision: ToolApprovalDecision) => Promise<void>;
  /** Returns `undefined` for a request that is not the backend's, which is then the host's to answer. */
  readonly answer: (answer: InputAnswer) => Promise<void> | undefined;
  readonly extras: Extras;
}

/** What a backend gets from the runtime around it. */
export interface RemoteThread<Content> {
  readonly id: () => string | undefined;
  readonly assignId: (id: string) => void;
  readonly link: Link;
  readonly changed: () => void;
  /** Aborts on `dispose`. */
  readonly signal: AbortSignal;
  /** Resolves after the first change that makes `holds` true. */
  readonly until: (holds: () => unknown, signal: AbortSignal) => Promise<void>;
  /** Sends with the status, waiting and failure handling of the `send` command. */
  readonly submit: (content: Content) => Promise<void>;
}

/** How long Stop waits for the server to acknowledge a message, without which there is no run to stop. */
const ACKNOWLEDGEMENT_WAIT = 5000;

/** The runtime of a backend that keeps the thread on its server, and whose client has no store. */
export function createRemoteRuntime<Native, Content, Extras extends object>(
  options: RemoteOptions<Native> & { readonly url?: string; readonly client?: object },
  definition: ProjectorDefinition<Native>,
  createBackend: (thread: RemoteThread<Content>) => RemoteBackend<Native, Content, Extras>,
): RemoteRuntime & Readonly<Extras> {
  if (!options.url === !options.client) refuse('invalid', 'Give the runtime either a url or a client.');
  const owner = createRuntimeOwner();
  const project = createProjector(definition);
  let threadId = options.threadId || undefined;
  // Drafts and pending commands belong to the identity, so it stays as it is when the server names the thread.
  const identity = { threadId: threadId ?? createId(), revision: options.revision ?? 0 };
  let sending: { readonly done: Promise<void>; readonly request: AbortController } | undefined;
  /** A send that fails gives the draft back. A retry has no draft, so its failure stays on screen with it. */
  let failedRetry: { readonly failure: ChatFailure; readonly content: Content } | undefined;

  const link = createLink(owner, {
    follow: (signal, caughtUp) => backend.follow(signal, caughtUp),
    expectsMore: () => backend.expectsMore?.() ?? true,
    isRunning: () => backend.read().running,
  });
  const backend = createBackend({
    id: () => threadId,
    assignId(id) {
      if (threadId || !id || owner.signal.aborted) return;
      threadId = id;
      // Apart from the send, which a callback that throws must not fail.
      queueMicrotask(() => options.onThreadId?.(id));
    },
    link,
    changed: owner.changed,
    signal: owner.signal,
    until,
    submit,
  });

  function until(holds: () => unknown, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const look = () => {
        if (!signal.aborted && !holds()) return;
        unsubscribe();
        signal.removeEventListener('abort', look);
        if (signal.aborted) reject(signal.reason as Error);
        else resolve();
      };
      const unsubscribe = runtime.subscribe(look);
      signal.addEventListener('abort', look);
      look();
    });
  }

  async function deliver(content: Content, signal: AbortSignal): Promise<void> {
    if (threadId) await loadBeforeSend(runtime, link.connect);
    signal.throwIfAborted();
    if (backend.read().running) refuse('unavailable', 'The agent is still working. Wait for it, or stop it.');
    await backend.send(content, signal);
  }

  async function submit(content: Content, isRetry = false): Promise<void> {
    if (sending) refuse('duplicate', 'A message is already being sent. Wait for it to finish.');
    const request = new AbortController();
    const signal = AbortSignal.any([request.signal, owner.signal]);
    // Connecting is shared with other commands, so it does not end with this request.
    const abandoned = new Promise<never>((_, reject) => {
      request.signal.addEventListener('abort', () => reject(request.signal.reason as Error));
    });
    failedRetry = undefined;
    sending = { request, done: Promise.race([deliver(content, signal), abandoned]) };
    owner.changed();
    try {
      await sending.done;
    } catch (error) {
      if (owner.signal.aborted) refuse('stale', 'The thread was closed before the server confirmed the message.');
      if (isRetry) failedRetry = { content, failure: failureOf(error) };
      throw error;
    } finally {
      sending = undefined;
      owner.changed();
    }
  }

  async function stop(): Promise<void> {
    if (sending) {
      const { request, done } = sending;
      const silence = new RequestError('network', 'The server has not confirmed the message. It may still act on it.');
      const timer = setTimeout(() => request.abort(silence), ACKNOWLEDGEMENT_WAIT);
      const [{ status }] = await Promise.allSettled([done]);
      clearTimeout(timer);
      if (status === 'rejected') return;
    }
    await backend.stop();
    await link.connect();
  }

  /** Sends a decision or an answer. Its outcome arrives on the stream, so that must be open first. */
  async function settle(assertPending: (messages: readonly ChatMessage[]) => unknown, command: () => unknown) {
    await link.connect();
    // Catching up can show that another tab, or an attempt that seemed to fail, has settled the request.
    assertPending(runtime.getSnapshot().messages);
    try {
      await command();
    } catch (error) {
      // The request may have been settled elsewhere, or by this very command: only the server knows.
      link.refresh().catch(() => {});
      throw error;
    }
  }

  const commands = {
    send: ({ text }: { text: string }) => submit(backend.contentOf(text, [])),
    stop,
    respondToToolApproval:
      backend.decide &&
      ((decision: ToolApprovalDecision) =>
        settle(
          (messages) => claimDecision(messages, decision),
          () => backend.decide!(decision),
        )),
  };
  const attachments = converterFor({ ...options, inlineFiles: backend.inlineFiles }, (text, files) =>
    submit(backend.contentOf(text, files)),
  );
  const inputRequests = {
    respond: (answer: InputAnswer) =>
      settle(
        (messages) => claimAnswer(messages, answer),
        () => {
          const sent = backend.answer(answer);
          if (!sent && !options.inputRequests) throw settledError();
          return sent ?? options.inputRequests!.respond(answer);
        },
      ),
  };

  function read(): ChatRuntimeInput {
    const { records, running, failure, runId, closed, openMessageId } = backend.read();
    const cut = link.failure();
    if (running) failedRetry = undefined;
    const facts = cut && openMessageId ? withFacts(NO_FACTS, openMessageId, { status: 'error' }) : NO_FACTS;
    const messages = project(records, { running: running && !cut, facts }, options);
    const error = sending ? undefined : (cut ?? (running ? undefined : (failedRetry?.failure ?? failure)));
    const working: ChatStatus = running && messages.at(-1)?.actor === 'assistant' ? 'streaming' : 'submitted';
    const again = error && !cut && !closed ? (failedRetry?.content ?? backend.lastContent()) : undefined;
    const stoppable = running || !!sending || !!backend.isPaused?.();
    return withCapabilities(
      {
        identity: { ...identity, ...(runId && { runId }) },
        messages,
        controller: {
          ...commands,
          status: error ? 'error' : running || sending ? working : 'ready',
          error,
          loading: !!options.threadId && !link.hasAnswered(),
          // These servers cannot regenerate a reply, so retry is only the way on from a failed run.
          retry: again && (() => submit(again, true)),
          reconnect: cut && link.refresh,
        },
        attachments,
        inputRequests,
      },
      { availability: options.availability, native: { send: closed, stop: stoppable } },
    );
  }

  const runtime = owner.createStore(read, { ...backend.extras, getThreadId: () => threadId });
  // The snapshot reports a failure to connect.
  if (threadId) link.connect().catch(() => {});
  return runtime;
}
