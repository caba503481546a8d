import { withFacts } from '../../adapter/facts.js';
import { failureOf } from '../../adapter/failure.js';
import { idOf } from '../../adapter/projector.js';
import { missingResultOf } from '../../adapter/tools.js';
import { settledError } from '../../error.js';
import { createId } from '../../id.js';
import type { ChatFailure, RequestReference } from '../../model/commands.js';
import type { ReplyEnding } from '../../model/message.js';
import { withSubagentMessages } from '../../transcript.js';
import { createConversation, type Conversation } from '../conversation.js';
import { provesNoEffect } from '../delivery.js';
import type { PageDriver, PageHost, Run } from '../driver.js';
import {
  endingOfFailure,
  lastTurnOf,
  withEnding,
  withoutEnding,
  withPromptSent,
  withRunEnded,
  withUnfinishedCalls,
  withUnknownClosed,
} from '../endings.js';
import type { Keeper, KeeperHost } from '../keeper.js';
import type { Thread, ThreadFacts } from '../kept.js';
import type { PageOptions } from '../options.js';
import { isApproval, isNamedBy, isUnresolved } from '../responses.js';
import { openSaved, saveThread, type SavedThread } from '../saved.js';
import { PAGE_PORT } from '../storage-port.js';
import { definitionsOf } from '../tools.js';
import { hasMessage } from '../versions.js';
import { createPort, withRunCut } from './port.js';
import { createRejoin } from './rejoin.js';
import { createRuns, type RunResult, type RunWatcher } from './runs.js';
import type { ThreadHost } from './thread-host.js';
import { createToolCalls } from './tool-calls.js';
import { createTurns } from './turns.js';

export interface PageMembers<Native, State> {
  /** The thread as plain JSON, as it would be if the page closed now: a run is cut off, and held responses are not given. */
  readonly save: () => SavedThread<Native> & State;
}

function createPageKeeper<
  Native,
  Options extends PageOptions<Native, SavedThread<Native>>,
  State extends object,
  Extras extends object,
>(
  host: KeeperHost<Options>,
  createDriver: (host: PageHost<Native, Options, State>) => PageDriver<Native, State, Extras>,
): Keeper<Native, Extras & PageMembers<Native, State>> {
  const { saved, threadId: wantedId, newThreadId, key, revision = 0 } = host.options();
  const opened = saved === undefined || saved === null ? undefined : openSaved(saved, wantedId);
  const threadId = opened?.threadId ?? (wantedId || newThreadId || createId());
  const identity = { threadId: key || threadId, revision };
  let facts: ThreadFacts<Native> = opened?.thread.facts ?? new Map();
  let failure: ChatFailure | undefined = opened?.thread.failure;
  /** Changes that the engine makes in several steps are announced once, when they are whole. */
  let writing = 0;

  function quietly<Result>(change: () => Result): Result {
    writing++;
    try {
      return change();
    } finally {
      writing--;
      host.invalidate();
    }
  }

  function changed(): void {
    host.invalidate();
    if (writing) return;
    runs.active()?.watcher.onChange?.();
    host.changed();
  }

  /** Returns no ending for a run that its command has undone. */
  function recordEnd(result: RunResult, watcher: RunWatcher): ReplyEnding | undefined {
    host.invalidate();
    // What the reader decided about a reply that then broke off is theirs to confirm again.
    if (result.ending !== 'complete') host.responses.drop(host.responses.at('held'));
    if (watcher.onEnd?.(result) === 'settled') return undefined;
    facts = result.repliesLater
      ? withPromptSent(facts, host.messages())
      : withRunEnded(facts, host.messages(), result.ending);
    failure = result.failure;
    const mayStillRun =
      result.ending === 'disconnected' || (failure && !result.accepted && !provesNoEffect(result.error));
    if (mayStillRun) rejoin.later();
    return result.ending;
  }

  const runs = createRuns({
    body: () => host.body(threadId),
    stopDriver: () => driver.stop?.(),
    onEnd: (result, watcher) => quietly(() => recordEnd(result, watcher)),
    onIdle(ending) {
      host.invalidate();
      quietly(() => toolCalls.runEnded(ending));
      changed();
    },
    changed,
  });

  function beginRun({ continuesReply = true } = {}): Run {
    const run = quietly(() => {
      const rejoined = rejoin.isUnderWay();
      runs.abandon();
      stored.forgetRunElsewhere();
      rejoin.pause();
      host.invalidate();
      if (continuesReply) facts = withoutEnding(facts, host.messages());
      failure = undefined;
      toolCalls.runBegan({ rejoined });
      return runs.begin();
    });
    changed();
    return run;
  }

  function fail(error: unknown): void {
    failure = failureOf(error);
    changed();
  }

  function isInAnyVersion(messageId: string): boolean {
    return hasMessage(capture(), messageId, (native) => idOf(driver.projection, native));
  }

  const driver = createDriver({
    threadId,
    options: host.options,
    hasBody: host.hasBody,
    signal: host.signal,
    restored: opened && { ...(opened.thread.state as Partial<State>), messages: opened.thread.messages },
    changed,
    beginRun,
    fail,
    clearFailure() {
      if (!failure) return;
      failure = undefined;
      rejoin.cancel();
      changed();
    },
    hasMessage: isInAnyVersion,
    facts: () => facts,
    setFacts(next) {
      facts = next;
      host.invalidate();
    },
    tools: () => definitionsOf(host.options().tools),
    missingResult(messageId, toolCallId, approval) {
      const known = facts.get(messageId);
      if (known?.questions?.some(({ id }) => id === toolCallId)) return missingResultOf('pending');
      const sent = known?.unknown?.find(({ request }) => request.type === 'tool' && request.toolCallId === toolCallId);
      if (!sent) return missingResultOf((known?.approvals?.get(toolCallId) ?? approval)?.state);
      return missingResultOf(isApproval(sent) || sent.alreadyDecided ? 'approved' : 'denied');
    },
  });
  const rejoin = createRejoin(driver, changed, host.signal);

  const capture = (): Thread<Native> => ({
    messages: [...driver.read().messages],
    facts,
    failure,
    state: driver.readState?.() ?? {},
  });

  function adopt(thread: Thread<Native>): void {
    ({ facts, failure } = thread);
    host.invalidate();
  }

  const stored = createPort({ threadId, driver, host: () => threadHost, onOpened });
  const threadHost: ThreadHost<Native, Options> = {
    ...host,
    driver,
    changed,
    capture,
    adopt,
    whenStored: stored.whenStored,
    isBusy: () => !!runs.active(),
    isAccepted: () => !!runs.active()?.accepted,
    restore(thread) {
      rejoin.cancel();
      adopt(thread);
      quietly(() => driver.write(thread.messages, thread.state as State));
    },
    startRun(dispatch, watcher) {
      rejoin.cancel();
      quietly(() => runs.start(dispatch, watcher));
      toolCalls.runBegan();
      changed();
    },
  };
  const toolCalls = createToolCalls(threadHost, threadId);
  const turns = createTurns(threadHost, toolCalls);

  /** The responses of unknown outcome that the backend can still be given. */
  function repeatable() {
    const { replies } = lastTurnOf(host.messages());
    const unknown = [...new Set(withSubagentMessages(replies).flatMap(({ id }) => facts.get(id)?.unknown ?? []))];
    return unknown.filter((response) => response.repeatable && isUnresolved(response, replies));
  }

  function sendAgain(reference: RequestReference): Promise<void> {
    const unknown = repeatable();
    if (runs.active() || !unknown.some((response) => isNamedBy(response, reference))) throw settledError();
    host.responses.mark(unknown, 'sent');
    return turns.deliver(unknown);
  }

  function save(): SavedThread<Native> & State {
    const thread = capture();
    const asIfClosed =
      (runs.active() ?? stored.runElsewhere())
        ? withRunCut(thread, host.messages(), host.responses.at('sent'))
        : thread;
    return saveThread(threadId, asIfClosed, host.appended()) as SavedThread<Native> & State;
  }

  /** The application's own records, and what format version 0 saved, do not say which outcomes are unknown. */
  function deriveUnknown(): void {
    const messages = host.messages();
    const { replies } = lastTurnOf(messages);
    facts = withUnknownClosed(withUnfinishedCalls(facts, messages.slice(0, messages.length - replies.length)));
    facts = withUnfinishedCalls(facts, replies);
    if (failure && replies.at(-1)?.status === 'error') facts = withEnding(facts, messages, endingOfFailure(failure));
  }

  function onOpened(version: number | undefined): void {
    if (!version) quietly(deriveUnknown);
    const last = host.messages().at(-1);
    const awaitsReply = last?.actor === 'user' && !failure && !facts.get(last.id)?.delivery;
    if (last?.ending === 'disconnected' || awaitsReply) rejoin.soon();
  }

  return {
    driver,
    extras: { ...(driver.extras as Extras), save, [PAGE_PORT]: stored.port },
    retryTarget: 'message',
    keepsToolResults: !!driver.upToCall,
    takesResponsesSingly: false,
    open() {
      host.setAppended(opened?.appended ?? []);
      onOpened(opened?.version);
      host.signal.addEventListener('abort', () => {
        if (!driver.outlivesRuntime || toolCalls.isExecuting()) void runs.stop();
      });
    },
    read() {
      const { messages, mutated, loading } = driver.read();
      const run = runs.active();
      const elsewhere = stored.runElsewhere();
      return {
        identity: run?.id ? { ...identity, runId: run.id } : identity,
        natives: messages,
        mutated,
        facts,
        failure,
        loading: loading || stored.isLoading(),
        startsAfterLoading: true,
        busy: !!(run ?? elsewhere),
        running: run ? run.accepted || toolCalls.isContinuing() : !!elsewhere?.accepted,
        reconnecting: !!failure && rejoin.isUnderWay(),
      };
    },
    commands: () => ({
      retry: turns.retry,
      editAndResubmit: turns.editAndResubmit,
      selectVersion: turns.selectVersion,
      sendAgain: driver.resume && !runs.active() ? sendAgain : undefined,
      reconnect: rejoin.isPossible() ? () => (runs.active() ? undefined : rejoin.now()) : undefined,
    }),
    send: turns.send,
    stop: runs.stop,
    deliver: turns.deliver,
    append: turns.append,
    isInAnyVersion,
    replyMayGoOn: () => rejoin.isUnderWay() || repeatable().length > 0,
    fail,
    addFacts(messageId, more) {
      facts = withFacts(facts, messageId, more);
      host.invalidate();
    },
  };
}

/** A conversation whose thread lives in the page. The engine keeps its versions and endings, and gives it `save`. */
export function createPageConversation<
  Native,
  Options extends PageOptions<Native, SavedThread<Native>>,
  State extends object = object,
  Extras extends object = object,
>(
  options: Options,
  createDriver: (host: PageHost<Native, Options, State>) => PageDriver<Native, State, Extras>,
): Conversation<Options, Extras & PageMembers<Native, State>> {
  return createConversation<Native, Options, Extras & PageMembers<Native, State>>(options, (host) =>
    createPageKeeper(host, createDriver),
  );
}
