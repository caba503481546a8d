import { NO_FACTS } from '../../adapter/facts.js';
import { failureOf } from '../../adapter/failure.js';
import { createId } from '../../id.js';
import type { ChatFailure } from '../../model/commands.js';
import { findMessage } from '../../transcript.js';
import { createConversation, type Conversation } from '../conversation.js';
import type { MessageContent, ServerDriver, ServerHost } from '../driver.js';
import { contentOf } from '../files.js';
import type { Keeper, KeeperHost } from '../keeper.js';
import type { ServerOptions } from '../options.js';
import { APPENDED_PORT } from '../storage-port.js';
import { createAppended } from './appended.js';
import { createBranchCommands } from './branches.js';
import { createDecisions } from './decisions.js';
import { createFactsMerger } from './facts.js';
import { createLink } from './link.js';
import { createSends } from './sends.js';
import { succeeds, until, type ServerThread } from './thread.js';

export interface ServerMembers {
  /** The server's ID for this thread, once it has one. */
  readonly getThreadId: () => string | undefined;
}

function createServerKeeper<Native, Options extends ServerOptions<Native>, Extras extends object>(
  host: KeeperHost<Options>,
  createDriver: (host: ServerHost<Options>) => ServerDriver<Native, Extras>,
): Keeper<Native, Extras & ServerMembers> {
  const { responses, changed } = host;
  const { threadId: firstId, key, revision = 0 } = host.options();
  const mergeFacts = createFactsMerger();
  let threadId = firstId || undefined;
  let identity = { threadId: key || (threadId ?? createId()), revision };
  /** The failure of something that has no draft to give back, with the content to try again if it was a retry. */
  let unreported: { readonly failure: ChatFailure; readonly content?: MessageContent } | undefined;

  function onDriverChange(): void {
    host.invalidate();
    decisions.dropSettled();
    // A message that waits to join the thread, such as a welcome, may turn out to be in it from an earlier visit.
    if (host.appended().length) host.setAppended(host.appended().filter(({ id }) => !findMessage(host.messages(), id)));
    changed();
  }

  function follow(signal: AbortSignal, caughtUp: () => void): Promise<void> {
    const endReading = decisions.beginReading();
    let hasCaughtUp = false;
    return driver.follow(signal, () => {
      if (hasCaughtUp || signal.aborted) return;
      hasCaughtUp = true;
      endReading();
      caughtUp();
      if (!sends.isSending()) void appended.store();
    });
  }

  const link = createLink({
    follow,
    expectsMore: () => driver.expectsMore?.() ?? true,
    isRunning: () => driver.read().running,
    changed: onDriverChange,
    lifetime: host.signal,
  });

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
    unreported = undefined;
    appended.clear();
    sends.clear();
    responses.drop(responses.all());
    host.setAppended([]);
    changed();
  }

  const thread: ServerThread<Native> = {
    host,
    link,
    driver: () => driver,
    id: () => threadId,
    name: nameThread,
    requestWith: (signal) => ({ signal, body: () => host.body(threadId ?? identity.threadId) }),
  };
  const appended = createAppended(thread);
  const decisions = createDecisions(thread);
  const sends = createSends(thread, appended, () => (unreported = undefined));
  const driver = createDriver({
    options: host.options,
    signal: host.signal,
    threadId: thread.id,
    changed: onDriverChange,
    nameThread,
    replaceThread,
    link,
    until: (holds, signal) => until(host, holds, signal),
    submit: sends.submit,
  });

  async function stop(): Promise<void> {
    if (sends.isSending() && !(await sends.acknowledged())) return;
    await driver.stop();
    await link.connect();
  }

  /** A server without branches cannot write a reply again, so its retry is only the way on from a failed run. */
  function sendAgainAfterFailure(): (() => Promise<void>) | undefined {
    const { failure, failedPromptId, running, closed } = driver.read();
    if (!(unreported ?? failure) || running || closed || sends.isSending() || link.failure()) return undefined;
    const messages = host.messages();
    const last = failedPromptId
      ? findMessage(messages, failedPromptId)
      : messages.findLast(({ actor }) => actor === 'user');
    const content = unreported ? unreported.content : last && contentOf(last);
    if (!content) return undefined;
    return () =>
      sends.send(content).catch((error: unknown) => {
        unreported = { content, failure: failureOf(error) };
        changed();
        throw error;
      });
  }

  const { branches } = driver;
  const branchCommands = branches && createBranchCommands(thread, sends, branches);

  return {
    driver,
    extras: {
      ...(driver.extras as Extras),
      getThreadId: thread.id,
      ...(!driver.store && { [APPENDED_PORT]: appended }),
    },
    retryTarget: branches ? 'message' : 'latest',
    keepsToolResults: !!branches?.keepsToolResults,
    takesResponsesSingly: !!driver.takesResponsesSingly,
    // The snapshot reports a failure to connect.
    open: () => void (threadId && succeeds(link.connect())),
    read() {
      const state = driver.read();
      const cut = link.failure();
      const running = state.running && !cut;
      if (running) unreported = undefined;
      return {
        ...state,
        identity: state.runId ? { ...identity, runId: state.runId } : identity,
        natives: state.messages,
        facts: mergeFacts(state.facts ?? NO_FACTS, appended.facts(), cut && state.openMessageId),
        running,
        busy: running || sends.isSending(),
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
    send: sends.send,
    steer: driver.steers ? sends.steer : undefined,
    stop,
    deliver(sent) {
      unreported = undefined;
      return decisions.deliver(sent);
    },
    append(messages) {
      appended.add(messages);
      if (!link.failure()) void appended.store();
    },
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
