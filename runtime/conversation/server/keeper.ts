import { NO_FACTS, withFacts } from '../../adapter/facts.js';
import { errorOf, failureOf } from '../../adapter/failure.js';
import { idOf } from '../../adapter/projector.js';
import { refuse, settledError } from '../../error.js';
import { createId } from '../../id.js';
import type { ChatFailure, EditRequest, RetryRequest, VersionRequest } from '../../model/commands.js';
import type { ChatMessage } from '../../model/message.js';
import { findMessage, latestMessage, partsOf, textOf } from '../../transcript.js';
import { AWAITING_ANSWER, createConversation, type Conversation } from '../conversation.js';
import { notSent, provesNoEffect } from '../delivery.js';
import type { DriverRequest, MessageContent, ReaderResponse, ServerDriver, ServerHost } from '../driver.js';
import { contentOf, editedContent } from '../files.js';
import type { Keeper, KeeperHost } from '../keeper.js';
import type { ServerOptions } from '../options.js';
import { sendablePartOf, type OutsideMessage } from '../outside.js';
import { isAwaited } from '../responses.js';
import { createFactsMerger, factsOfPlaced, type PlacedMessage } from './facts.js';
import { createLink } from './link.js';

export interface ServerMembers {
  /** The server's ID for this thread, once it has one. */
  readonly getThreadId: () => string | undefined;
}

/** How long Stop waits for the server to acknowledge a message, without which there is no run to stop. */
const ACKNOWLEDGEMENT_WAIT = 5000;
const UNACKNOWLEDGED: ChatFailure = {
  code: 'network',
  message: 'The server has not confirmed the message. It may still act on it.',
};

type Submit = (request: DriverRequest) => Promise<void>;

/** A message whose request failed in a way that leaves open whether the server has it. */
interface UnconfirmedMessage {
  readonly content: MessageContent;
  /** How many messages the user had in the thread before it. */
  readonly promptsBefore: number;
}

const isSameContent = (a: MessageContent, b: MessageContent) =>
  a.text === b.text && a.files.length === b.files.length && a.files.every(({ url }, at) => url === b.files[at]!.url);

function createServerKeeper<Native, Options extends ServerOptions<Native>, Extras extends object>(
  host: KeeperHost<Options>,
  createDriver: (host: ServerHost<Options>) => ServerDriver<Native, Extras>,
): Keeper<Native, Extras & ServerMembers> {
  const { responses, changed } = host;
  const { threadId: firstId, key, revision = 0 } = host.options();
  const mergeFacts = createFactsMerger();
  let threadId = firstId || undefined;
  let identity = { threadId: key || (threadId ?? createId()), revision };
  let ownFacts = NO_FACTS;
  let placed: readonly PlacedMessage[] = [];
  let unconfirmed: UnconfirmedMessage | undefined;
  let sending: { readonly done: Promise<void>; readonly request: AbortController } | undefined;
  /** The failure of something that has no draft to give back, with the content to try again if it was a retry. */
  let unreported: { readonly failure: ChatFailure; readonly content?: MessageContent } | undefined;

  const requestWith = (signal: AbortSignal): DriverRequest => ({
    signal,
    body: () => host.body(threadId ?? identity.threadId),
  });
  const prompts = () => host.messages().filter(({ actor }) => actor === 'user');
  const recordIds = () => driver.read().messages.map((native) => idOf(driver.projection, native));

  /** A response that the server's messages no longer ask for has been confirmed, or overtaken by another tab's. */
  function onDriverChange(): void {
    host.invalidate();
    if (responses.all().length)
      responses.drop(responses.all().filter((response) => !isAwaited(response, host.messages())));
    changed();
  }

  function follow(signal: AbortSignal, caughtUp: () => void): Promise<void> {
    // Only what the server says from now on can tell what became of these responses.
    const inDoubt = responses.at('unknown');
    let hasCaughtUp = false;
    return driver.follow(signal, () => {
      if (hasCaughtUp || signal.aborted) return;
      hasCaughtUp = true;
      responses.drop(inDoubt.filter((response) => responses.all().includes(response)));
      // A history that is read again can lack a record, such as the preview of a reply that was stopped.
      if (placed.length) ownFacts = factsOfPlaced(placed, recordIds());
      caughtUp();
    });
  }

  const link = createLink({
    follow,
    expectsMore: () => driver.expectsMore?.() ?? true,
    isRunning: () => driver.read().running,
    changed: onDriverChange,
    lifetime: host.signal,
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
      const unsubscribe = host.subscribe(look);
      signal.addEventListener('abort', look);
      look();
    });
  }

  function nameThread(id: string): void {
    if (threadId || !id || host.signal.aborted) return;
    threadId = id;
    // The callback runs apart from the send, which it must not fail by throwing.
    queueMicrotask(() => host.options().onThreadId?.(id));
  }

  function replaceThread(id: string | undefined): void {
    identity = { threadId: id === threadId ? identity.threadId : (id ?? createId()), revision: identity.revision + 1 };
    if (id !== threadId) threadId = undefined;
    if (id) nameThread(id);
    ownFacts = NO_FACTS;
    placed = [];
    unreported = unconfirmed = undefined;
    responses.drop(responses.all());
    host.setAppended([]);
    changed();
  }

  const driver = createDriver({
    options: host.options,
    signal: host.signal,
    threadId: () => threadId,
    changed: onDriverChange,
    nameThread,
    replaceThread,
    link,
    until,
    submit,
  });

  /** Loads the thread first, and refuses if that brings to light a run or a request that the reader has not seen. */
  async function whenLoaded(dispatch: Submit, signal: AbortSignal, isDone?: () => boolean): Promise<void> {
    const wasAsked = host.hasOpenRequest();
    if (threadId) await link.connect();
    signal.throwIfAborted();
    if (isDone?.()) return;
    if (!wasAsked && host.hasOpenRequest()) refuse('unavailable', AWAITING_ANSWER);
    if (driver.read().running) refuse('unavailable', 'The agent is still working. Wait for it, or stop it.');
    append(host.appended());
    host.setAppended([]);
    await dispatch(requestWith(signal));
    responses.drop(responses.at('held'));
  }

  async function submit(dispatch: Submit, isDone?: () => boolean): Promise<void> {
    if (sending) refuse('duplicate', 'A message is already being sent. Wait for it to finish.');
    const request = new AbortController();
    // Connecting is shared with other commands, so it does not end with this request.
    const abandoned = new Promise<never>((_, reject) => {
      request.signal.addEventListener('abort', () => reject(request.signal.reason as Error));
    });
    unreported = undefined;
    sending = {
      request,
      done: Promise.race([whenLoaded(dispatch, AbortSignal.any([request.signal, host.signal]), isDone), abandoned]),
    };
    changed();
    try {
      await sending.done;
    } catch (error) {
      if (host.signal.aborted) refuse('stale', 'The thread was closed before the server confirmed the message.');
      throw error;
    } finally {
      sending = undefined;
      changed();
    }
  }

  /** Resolves with whether the server could be asked for its state. */
  const askServer = () =>
    link.refresh().then(
      () => true,
      () => false,
    );

  /** A server may reword a message, as by adding a file's name. One from another tab has other words altogether. */
  function hasArrived({ content, promptsBefore }: UnconfirmedMessage): boolean {
    host.invalidate();
    const isIt = (prompt: ChatMessage) =>
      content.text.trim()
        ? textOf(prompt).includes(content.text.trim())
        : partsOf(prompt).some(({ type }) => type === 'file');
    return prompts().slice(promptsBefore).some(isIt);
  }

  async function sendOnce(content: MessageContent, request: DriverRequest): Promise<void> {
    const message = { content, promptsBefore: prompts().length };
    try {
      await driver.send(content, request);
    } catch (error) {
      if (provesNoEffect(error)) throw error;
      // Only the answer may have been lost. Given back, the message would then be sent twice.
      unconfirmed = message;
      if (threadId && !request.signal.aborted && !hasArrived(message)) await askServer();
      if (request.signal.aborted || !hasArrived(message)) throw error;
    }
  }

  /** A message that was given back, and has turned out to be in the thread since, is not sent a second time. */
  async function send(content: MessageContent): Promise<void> {
    const earlier = unconfirmed;
    const isInThread = () => !!earlier && isSameContent(earlier.content, content) && hasArrived(earlier);
    await submit((request) => sendOnce(content, request), isInThread);
    unconfirmed = undefined;
  }

  async function stop(): Promise<void> {
    if (sending) {
      const { request, done } = sending;
      const timer = setTimeout(() => request.abort(errorOf(UNACKNOWLEDGED)), ACKNOWLEDGEMENT_WAIT);
      const [{ status }] = await Promise.allSettled([done]);
      clearTimeout(timer);
      if (status === 'rejected') return;
    }
    await driver.stop();
    await link.connect();
  }

  async function post(sent: readonly ReaderResponse[]): Promise<void> {
    // The outcome arrives on the stream, so that must be open first.
    await link.connect().catch((error: unknown) => Promise.reject(notSent(error)));
    // Catching up can show that another tab has settled the request, or that it now asks for something else.
    if (!driver.respond || !sent.every((response) => isAwaited(response, host.messages()))) throw settledError();
    await driver.respond(sent, requestWith(host.signal));
  }

  async function deliver(sent: readonly ReaderResponse[]): Promise<void> {
    const stillAsked = () => sent.filter((response) => isAwaited(response, host.messages()));
    unreported = undefined;
    try {
      await post(sent);
    } catch (error) {
      responses.drop(sent);
      if (!provesNoEffect(error)) responses.mark(stillAsked(), 'unknown');
      changed();
      // Even after a refusal only the server knows whether the request is still open, or has been settled elsewhere.
      const asked = askServer();
      if (provesNoEffect(error) || ((await asked) && stillAsked().length)) throw error;
    }
  }

  function append(messages: readonly OutsideMessage[]): void {
    if (!messages.length) return;
    if (driver.append) {
      ownFacts = messages.reduce((facts, outside) => withFacts(facts, outside.id, { outside }), ownFacts);
      return driver.append(messages.map(sendablePartOf));
    }
    const after = recordIds();
    placed = [...placed, ...messages.map((message) => ({ message, after }))];
    ownFacts = factsOfPlaced(placed, after);
    host.invalidate();
  }

  /** A server without branches cannot write a reply again, so its retry is only the way on from a failed run. */
  function sendAgainAfterFailure(): (() => Promise<void>) | undefined {
    const { failure, failedPromptId, running, closed } = driver.read();
    if (!(unreported ?? failure) || running || closed || sending || link.failure()) return undefined;
    const last = failedPromptId ? findMessage(host.messages(), failedPromptId) : prompts().at(-1);
    const content = unreported ? unreported.content : last && contentOf(last);
    if (!content) return undefined;
    return () =>
      send(content).catch((error: unknown) => {
        unreported = { content, failure: failureOf(error) };
        changed();
        throw error;
      });
  }

  const { branches } = driver;
  const branchCommands = branches && {
    retry: (request?: RetryRequest) => {
      const messageId = request?.messageId ?? latestMessage(host.messages())!.id;
      return submit((sent) => branches.retry(messageId, sent));
    },
    editAndResubmit(request: EditRequest) {
      const content = editedContent(host.messages(), request);
      return submit((sent) => branches.edit(request.messageId, content, sent));
    },
    async selectVersion({ messageId, index }: VersionRequest) {
      await link.connect();
      await branches.select(messageId, index);
    },
  };

  return {
    driver,
    extras: { ...(driver.extras as Extras), getThreadId: () => threadId },
    retryTarget: branches ? 'message' : 'latest',
    keepsToolResults: !!branches?.keepsToolResults,
    takesResponsesSingly: !!driver.takesResponsesSingly,
    // The snapshot reports a failure to connect.
    open: () => void (threadId && link.connect().catch(() => {})),
    read() {
      const state = driver.read();
      const cut = link.failure();
      const running = state.running && !cut;
      if (running) unreported = undefined;
      return {
        ...state,
        identity: state.runId ? { ...identity, runId: state.runId } : identity,
        natives: state.messages,
        facts: mergeFacts(state.facts ?? NO_FACTS, ownFacts, cut && state.openMessageId),
        running,
        busy: running || !!sending,
        paused: state.paused || state.running,
        failure: cut ?? unreported?.failure ?? state.failure,
        loading: !!firstId && !link.hasAnswered(),
        reconnecting: link.isRetrying(),
      };
    },
    commands: () => ({
      retry: sendAgainAfterFailure(),
      ...branchCommands,
      reconnect: link.failure() && link.connect,
    }),
    send,
    stop,
    deliver,
    append,
    fail(error) {
      unreported = { failure: failureOf(error) };
      changed();
    },
  };
}

/** A conversation whose thread a server keeps. The engine loads it, follows it, and asks it whenever an outcome is unknown. */
export function createServerConversation<Native, Options extends ServerOptions<Native>, Extras extends object = object>(
  options: Options,
  createDriver: (host: ServerHost<Options>) => ServerDriver<Native, Extras>,
): Conversation<Options, Extras & ServerMembers> {
  return createConversation<Native, Options, Extras & ServerMembers>(options, (host) =>
    createServerKeeper(host, createDriver),
  );
}
