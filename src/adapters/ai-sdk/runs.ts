// Tells the engine when the chat's runs begin and end, whoever started them. It has only the chat's public state to go by.

import { isBusy } from '../../../runtime/adapter/capabilities.js';
import { notSent } from '../../../runtime/conversation/delivery.js';
import type { PageHost, Run, RunOutcome } from '../../../runtime/conversation/driver.js';
import { deepEqual } from '../../../runtime/equal.js';
import type { ChatStatus } from '../../../runtime/model/commands.js';
import { isOffline } from '../shared/http.js';
import { unref, type Messages } from './binding.js';
import { createUsageCounter, type FactsHost, type UsageCounter } from './continued-usage.js';
import type { MessageView } from './message-view.js';
import { isRefusedFinish } from './older-versions.js';
import { outcomeOfReply, withCause } from './outcome.js';
import type { AiSdkBinding, AiSdkMessage } from './types.js';

export interface RunsSource {
  readonly binding: () => AiSdkBinding;
  readonly view: MessageView;
  /** Ghost's own transport, which reports acceptance itself, and knows how its latest stream ended. */
  readonly wire?: { readonly outcome: () => RunOutcome };
  /** Whether the page still owes this reply the output of a tool. */
  readonly isToolRunning: (reply: AiSdkMessage | undefined) => boolean;
  /** Puts a mended thread into the SDK. */
  readonly write: (messages: Messages) => void;
}

interface FollowedRun {
  readonly run: Run;
  /** The thread that the run began with. */
  readonly before: Messages;
  readonly wasOffline: boolean;
  /** For a run that may go on with a reply which has reported its usage. */
  readonly countUsage?: UsageCounter;
  readonly onEnd: (() => void)[];
  /** `preparing` lasts until the SDK has the command, and `commanded` until it is seen to act on it or has returned. */
  stage: 'preparing' | 'commanded' | 'begun';
  accepted: boolean;
  stopped: boolean;
}

/** A call of `resumeStream` that has led to no run yet. */
interface Resumption {
  readonly resolve: (rejoined: boolean) => void;
  readonly reject: (error: unknown) => void;
  returned: boolean;
}

export function createRuns(
  host: Pick<PageHost<AiSdkMessage, unknown, object>, 'beginRun' | 'clearFailure' | 'changed' | 'signal'> & FactsHost,
  { binding, view, wire, isToolRunning, write }: RunsSource,
) {
  let current: FollowedRun | undefined;
  let resumption: Resumption | undefined;
  /** The SDK's promise for a resumption. Until it settles, the SDK may still set its status for it. */
  let resuming: Promise<unknown> | undefined;
  let seenError: Error | undefined;

  function follow(run: Run, before: Messages, stage: FollowedRun['stage']): FollowedRun {
    view.beginRun();
    resumption?.resolve(true);
    resumption = undefined;
    const countUsage = createUsageCounter(host, before.at(-1));
    return (current = {
      run,
      before,
      stage,
      countUsage,
      wasOffline: isOffline(),
      onEnd: [],
      accepted: false,
      stopped: false,
    });
  }

  function end(followed: FollowedRun, outcome: RunOutcome): void {
    if (followed !== current) return;
    current = undefined;
    followed.countUsage?.(view.messages().at(-1), outcome);
    followed.run.end(outcome);
    for (const callback of followed.onEnd) callback();
  }

  function hasNewReply(before: Messages): boolean {
    const last = view.messages().at(-1);
    return last?.role === 'assistant' && !deepEqual(last, before.at(-1));
  }

  function outcomeOf(followed: FollowedRun, error: Error | undefined): RunOutcome {
    if (followed.stopped) return { ending: 'stopped' };
    if (error && !isRefusedFinish(error)) return { error: wire ? error : withCause(error, followed) };
    return wire?.outcome() ?? outcomeOfReply(view.messages().at(-1));
  }

  function advance(followed: FollowedRun, status: ChatStatus, error: Error | undefined, mended: boolean): void {
    if (!wire && !followed.accepted && (status === 'streaming' || hasNewReply(followed.before))) {
      followed.accepted = true;
      followed.run.accept();
    }
    // A wrapper of the application's may hand the SDK a command only after the reader has stopped it.
    if (followed.stopped && followed.stage === 'commanded') queueMicrotask(() => binding().stop?.());
    followed.stage = 'begun';
    if (isBusy(status)) return;
    if (mended) write(view.messages());
    const outcome = outcomeOf(followed, error);
    if (outcome.error || outcome.ending || !isToolRunning(view.messages().at(-1))) end(followed, outcome);
  }

  function endResumption(error: Error | undefined): void {
    if (!resumption?.returned) return;
    if (error) resumption.reject(withCause(error, { accepted: false, wasOffline: false }));
    else resumption.resolve(false);
    resumption = undefined;
  }

  /** Reads the chat. Call it for each change of its messages, status or error. */
  function observe(): void {
    if (current?.stage === 'preparing' || view.trails()) return;
    const status = unref(binding().status);
    if (current?.stage === 'commanded' && !isBusy(status)) return;
    const error = status === 'error' ? (unref(binding().error) ?? seenError ?? new Error()) : undefined;
    const before = view.messages();
    const mended = view.refresh(wire ? undefined : (current?.before ?? (isBusy(status) ? before : undefined)));
    // A hook may show a short run only once it is over.
    const hasRun = () => isBusy(status) || (resumption ? hasNewReply(before) : !!error && error !== seenError);

    const followed = current ?? (hasRun() && follow(host.beginRun(), before, 'begun'));
    if (followed) advance(followed, status, error, mended);
    else if (resumption) endResumption(error);
    else if ((seenError && !error) || before.at(-1)?.id !== view.messages().at(-1)?.id) host.clearFailure();
    seenError = error;
    host.changed();
  }

  /** A command that changed nothing makes a hook render nothing, so this asks it for a result that is up to date. */
  function observeLatest(): void {
    const shown = view.messages();
    if (binding().setMessages) view.change((messages) => messages);
    view.assume(shown);
    observe();
  }

  function command(followed: FollowedRun, messages: Messages, dispatch: () => unknown): void {
    if (followed !== current) return;
    view.expectChange();
    const returned = Promise.resolve(dispatch());
    view.assume(messages);
    followed.stage = 'commanded';
    observe();
    // A reactive chat has wrapped the records that it was just given.
    view.beginRun();
    returned.then(
      () => {
        if (followed !== current || followed.stage !== 'commanded') return;
        followed.stage = 'begun';
        observeLatest();
      },
      (error: unknown) => end(followed, { error }),
    );
  }

  return {
    observe,
    current: () => current?.run,
    /**
     * Gives the SDK the command for a run of the engine's, after which its thread is `messages`. `prepare` gives a
     * promise for what the command needs first, if there is any such thing.
     */
    launch<Prepared>(
      run: Run,
      messages: Messages,
      dispatch: (prepared?: Prepared) => unknown,
      prepare?: () => Promise<Prepared>,
    ): void {
      const followed = follow(run, messages, 'preparing');
      const fail = (error: unknown) => end(followed, { error: notSent(error) });
      try {
        if (!prepare && !resuming) return command(followed, messages, dispatch);
        view.write(messages);
        Promise.all([prepare?.(), resuming])
          .then(([prepared]) => command(followed, messages, () => dispatch(prepared)))
          .catch(fail);
      } catch (error) {
        fail(error);
      }
    },
    /** Notes that the run is ending because somebody stopped it, and resolves when it is over. */
    stop(stopSdk: () => unknown): Promise<void> {
      const followed = current;
      if (followed) followed.stopped = true;
      const ended = new Promise<void>((resolve) => (followed ? followed.onEnd.push(resolve) : resolve()));
      stopSdk();
      if (followed?.stage === 'preparing') end(followed, { ending: 'stopped' });
      else observe();
      return ended;
    },
    /** Calls the chat's own `resumeStream`, and tells whether a run came of it. */
    resume(signal: AbortSignal): Promise<boolean> {
      return new Promise((resolve, reject) => {
        const attempt: Resumption = (resumption = { resolve, reject, returned: false });
        signal.addEventListener('abort', () => resumption === attempt && !host.signal.aborted && binding().stop?.());
        const promise = Promise.resolve(binding().resumeStream!())
          .catch(reject)
          .then(() => {
            if (resuming === promise) resuming = undefined;
            attempt.returned = true;
            if (resumption === attempt) observeLatest();
          });
        resuming = promise;
      });
    },
  };
}
