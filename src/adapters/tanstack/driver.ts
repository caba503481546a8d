import type { UIMessage } from '@tanstack/ai-client';
import type { PageDriver, PageHost, ReaderResponse, Run } from '../../../runtime/conversation/driver.js';
import { callsIn, isPrompt, repliesIn } from '../shared/ag-ui-wire/dialect.js';
import { finishReasonOf, usageIn, type WireEvent } from '../shared/ag-ui-wire/events.js';
import type { Interrupt } from '../shared/ag-ui-wire/interrupts.js';
import { idsOf } from '../shared/ag-ui-wire/pause.js';
import { createWireThread } from '../shared/ag-ui-wire/thread.js';
import {
  bindingIn,
  clientToolOf,
  descriptorOf,
  resolverFor,
  resultItemOf,
  resumeItemOf,
  type Descriptor,
} from './answers.js';
import { causeOf } from './failures.js';
import { dialect, toNative, upToCall, withDates, withToolResult } from './messages.js';
import { outcomeOf, type ClientRun } from './outcome.js';
import { projection } from './projection.js';
import { offerBody, takeBody, warnIfBodyWasLeft } from './run-bodies.js';
import type { ResumeSnapshot, TanStackBinding, TanStackInterrupt, TanStackState } from './types.js';

/** A client or a hook. A hook's state lags behind its commands until the next render. */
export interface ChatSource {
  readonly read: () => TanStackBinding;
  /** Every interrupt as the server sent it, also those of the client's own tools, which it does not offer. */
  readonly descriptors?: () => readonly Descriptor[];
}

const countParts = ({ messages }: TanStackBinding) =>
  repliesIn(messages).reduce((sum, { parts }) => sum + parts.length, 0);

export function createTanStackDriver(host: PageHost<UIMessage, unknown, TanStackState>, source: ChatSource) {
  let seen = source.read();
  /** What the client holds, which after a write is ahead of `seen`. */
  let held = seen.messages;
  /** The IDs of the interrupts that the client offers, as far as the thread has taken them in. */
  let offered = idsOf([]);
  let paused: ResumeSnapshot | undefined;
  let current: ClientRun | undefined;
  /** A command changes the client in several steps, which are looked at once it has returned. */
  let commanding = false;

  function command(give: (chat: TanStackBinding) => void): void {
    const outer = commanding;
    commanding = true;
    try {
      give(source.read());
    } finally {
      commanding = outer;
    }
  }

  function setMessages(messages: readonly UIMessage[]): void {
    command((chat) => chat.setMessages(messages.map(withDates) as never));
    held = messages;
    offered = idsOf([]);
  }

  /** The engine runs a browser tool, so its interrupt asks nothing of the reader. */
  const isBrowsers = (interrupt: Interrupt) =>
    !!clientToolOf(interrupt) && host.tools().some(({ name }) => name === clientToolOf(interrupt));
  const read = (interrupt: Interrupt) => (isBrowsers(interrupt) ? { asks: [] } : dialect.read(interrupt));
  const thread = createWireThread<UIMessage, Descriptor>(
    host,
    { ...dialect, read },
    { get: () => held, set: setMessages },
  );
  const { pause } = thread;

  /** Returns the interrupts that the reader can answer. Any other is shown as data. */
  function takeInterrupts({ interrupts }: TanStackBinding, rejoinedId?: string): readonly Descriptor[] {
    offered = idsOf(interrupts);
    const [first] = interrupts;
    if (!first) return [];
    const pendingInterrupts = [...(source.descriptors?.() ?? interrupts.map(descriptorOf))];
    paused = {
      resumeState: { threadId: first.threadId, runId: rejoinedId ?? first.interruptedRunId },
      pendingInterrupts,
    };
    const isShown = (id: string) =>
      [...host.facts().values()].some(({ parts }) => parts?.some((part) => part.id === id));
    // The client gives a rejoined run a new ID, and so takes its interrupts for those of another.
    const isAnswerable = (item: TanStackInterrupt) =>
      item.canResolve || (!!rejoinedId && bindingIn(item).interruptedRunId === rejoinedId);
    for (const { id, reason, message } of interrupts.filter((item) => !isAnswerable(item))) {
      if (!isShown(id)) thread.keep({ type: 'data', id, name: 'interrupt', data: { id, reason, message } });
    }
    thread.flush();
    return pendingInterrupts.filter(({ id }) => interrupts.some((item) => item.id === id && isAnswerable(item)));
  }

  function end(state: TanStackBinding, ended: ClientRun): void {
    const outcome = outcomeOf(state, held, ended);
    // A replay makes no request, and a run that broke off may have made none.
    if (host.hasBody() && !ended.rejoinedId && !outcome.error && !outcome.ending) warnIfBodyWasLeft(ended.run);
    current = undefined;
    thread.endRun();
    thread.followCalls();
    // After any failure the client offers its interrupts again, even if the tool has run.
    if (outcome.error) offered = idsOf(state.interrupts);
    const error =
      outcome.error || outcome.ending === 'stopped' ? undefined : pause.ask(takeInterrupts(state, ended.rejoinedId));
    ended.run.end(error ? { error } : outcome);
  }

  /** For a run that the application began. The client has written its decisions into the messages. */
  function adoptRun(state: TanStackBinding): ClientRun {
    const calls = pause.interrupts().length ? callsIn(repliesIn(held), projection) : [];
    pause.settle((request) => {
      if ('question' in request) return state.resuming ? { state: 'answered' } : undefined;
      const approval = calls.findLast(({ part }) => part.toolCallId === request.toolCallId)?.part.approval;
      return approval && { state: approval.state };
    });
    offered = idsOf([]);
    return { run: host.beginRun(), before: state, wasBusy: true };
  }

  function followRun(state: TanStackBinding, last: TanStackBinding, active: ClientRun): void {
    const { before } = active;
    // Until a hook renders again, its state is from before the run. By then the run may be over.
    if (!active.wasBusy && state.messages === before.messages && state.interrupts === before.interrupts) return;
    const hasGrown = active.wasBusy && state.messages !== last.messages && countParts(state) > countParts(last);
    if (state.sessionGenerating || (!active.accepted && hasGrown)) {
      active.accepted = true;
      active.run.accept(state.runId ?? undefined);
    }
    if (state.isLoading || state.resuming) active.wasBusy = true;
    else end(state, active);
  }

  function followIdle(state: TanStackBinding, last: TanStackBinding): void {
    if (state.messages !== last.messages) thread.forgetRemoved();
    if (state.interrupts !== last.interrupts && idsOf(state.interrupts) !== offered)
      pause.follow(takeInterrupts(state));
    if (state.error && state.error !== last.error) host.fail(causeOf(state.error));
    else if (last.error && !state.error) host.clearFailure();
  }

  /** Reports what has changed in the client, whoever caused it. */
  function observe(): void {
    if (commanding) return;
    const [last, state] = [seen, (seen = source.read())];
    if (state.messages !== last.messages) held = state.messages;
    const isNewRun = state.isLoading && (!last.isLoading || (!!state.runId && state.runId !== last.runId));
    if (!current && isNewRun) current = adoptRun(state);
    if (current) followRun(state, last, current);
    else if (!state.resuming) followIdle(state, last);
    host.changed();
  }

  /** The client reports how a run went through its state. It rejects only for what keeps a run from starting. */
  function dispatch(
    run: Run,
    history: readonly UIMessage[],
    give: (chat: TanStackBinding) => Promise<unknown> | void,
  ): Promise<unknown> | void {
    offerBody(host.threadId, history, run);
    let started: Promise<unknown> | void = undefined;
    const before = source.read();
    command((chat) => void (started = give(chat)));
    current = { run, before };
    run.signal.addEventListener('abort', () => void (current?.run === run && (current = undefined)));
    observe();
    return started;
  }

  function append(chat: TanStackBinding, history: readonly UIMessage[]): Promise<unknown> {
    // The client starts a run only for a message of the user's or the assistant's.
    const last = history.findLast(({ role }) => role === 'user' || role === 'assistant')!;
    setMessages(history.filter((message) => message !== last));
    held = history;
    return chat.append(withDates(last) as never);
  }

  const startWith = (history: readonly UIMessage[], run: Run) =>
    dispatch(run, history, (chat) => append(chat, history));

  function resume(chat: TanStackBinding, responses: readonly ReaderResponse[]): Promise<unknown> | void {
    const answers = thread.beginResume(responses);
    const calls = callsIn(repliesIn(held), projection).map(({ part }) => part);
    const results = pause
      .interrupts()
      .filter(isBrowsers)
      .map((interrupt) =>
        resultItemOf(
          interrupt,
          calls.findLast(({ toolCallId }) => toolCallId === interrupt.toolCallId),
        ),
      );
    if (!answers.length && !results.length) return append(chat, held);
    const asked = chat.interrupts.filter(({ canResolve }) => canResolve);
    const isOffered =
      offered === idsOf(chat.interrupts) &&
      asked[0]?.interruptedRunId === paused?.resumeState.runId &&
      idsOf(asked) === idsOf(answers.map(({ interrupt }) => interrupt));
    if (isOffered && !results.length) return chat.resolveInterrupts(resolverFor(answers) as never);
    setMessages(held);
    return chat.resumeInterruptsUnsafe(
      [...answers.map(resumeItemOf), ...results] as never,
      paused!.resumeState as never,
    );
  }

  /** The messages that a run was sent, unless the thread has gone on since. */
  function sentWith(lastId: string): readonly UIMessage[] | undefined {
    const end = held.findLastIndex(({ id }) => id === lastId) + 1;
    const hasGoneOn = held.slice(end).some((message) => isPrompt(message) || host.facts().get(message.id)?.outside);
    return end && !hasGoneOn ? held.slice(0, end) : undefined;
  }

  /** Starts a run whose events are those of an earlier one, from its start. They write its messages anew. */
  function replay(sent: readonly UIMessage[], rejoinedId: string): Run {
    const run = host.beginRun();
    void startWith(sent, run);
    if (current) current.rejoinedId = rejoinedId;
    thread.forgetRemoved();
    return run;
  }

  function adopt({ resume, answered }: TanStackState): readonly Descriptor[] | undefined {
    paused = resume ?? answered;
    return paused?.pendingInterrupts;
  }

  const driver: PageDriver<UIMessage, TanStackState> = {
    ...thread.driver,
    toNative,
    upToCall,
    withToolResult,
    read: () => ({ messages: thread.messages(), loading: seen.isHydrating || undefined }),
    readState: () =>
      !pause.interrupts().length ? {} : pause.pending().length ? { resume: paused } : { answered: paused },
    write: (messages, state) => thread.write(messages, adopt(state)),
    open() {
      pause.adopt(adopt(host.restored ?? {}));
      if (seen.interrupts.length) pause.follow(takeInterrupts(seen));
      if (seen.isLoading) current = adoptRun(seen);
      else if (seen.error && !host.restored) host.fail(causeOf(seen.error));
      observe();
    },
    start: (turn, run) => startWith(thread.beginTurn(turn), run),
    resume: (responses, run) => dispatch(run, held, (chat) => resume(chat, responses)),
    stop() {
      thread.endRun();
      command((chat) => chat.stop());
      offered = idsOf([]);
      observe();
    },
  };

  return {
    driver,
    observe,
    sentWith,
    replay,
    messages: thread.messages,
    keep: thread.keep,
    /** The current run's `body`. */
    body: () => takeBody(current?.run),
    onEndEvent(event: WireEvent): void {
      thread.count(usageIn(event));
      if (current) current.finishReason = finishReasonOf(event);
    },
  };
}
