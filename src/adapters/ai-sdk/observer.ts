import { isBusy } from '../../../runtime/adapter/capabilities.js';
import { withFacts, type Facts } from '../../../runtime/adapter/facts.js';
import { DISCONNECTED, failureOf } from '../../../runtime/adapter/failure.js';
import type { RunState } from '../../../runtime/adapter/projector.js';
import { isRecord } from '../../../runtime/equal.js';
import { ChatRuntimeError } from '../../../runtime/error.js';
import type { ChatFailure, ChatStatus } from '../../../runtime/model/commands.js';
import { unref, type Messages } from './binding.js';
import { isUnfinished } from './draft.js';
import type { AiSdkBinding, AiSdkMessage, SavedAiSdkThread } from './types.js';

/** The SDK's state, with what it does not record: how each run ended. */
export interface ChatView extends RunState<AiSdkMessage> {
  readonly binding: AiSdkBinding;
  readonly messages: Messages;
  readonly status: ChatStatus;
  readonly failure?: ChatFailure;
}

export interface ChatObserver {
  readonly observe: (binding: AiSdkBinding) => ChatView;
  readonly view: () => ChatView;
  /** Resolves once `condition` holds. A hook's result trails the SDK, so commands wait to see their own effect. */
  readonly until: (condition: (view: ChatView) => boolean) => Promise<void>;
  /** The run under way is ending because somebody stopped it. */
  readonly markStopping: () => void;
  /** The last run never touched this message. */
  readonly forgetOutcome: (messageId: string) => void;
  /** Rejects every wait. */
  readonly end: () => void;
}

/** The signal of a `Chat`'s request. Nothing public tells the application's own `stop()` from a cut stream. */
function signalOf(binding: AiSdkBinding): AbortSignal | undefined {
  return (binding as { activeResponse?: { abortController?: AbortController } }).activeResponse?.abortController
    ?.signal;
}

export function createChatObserver(endings: SavedAiSdkThread['endings'] = []): ChatObserver {
  const waits = new Set<{ condition: (view: ChatView) => boolean; resolve(): void; reject(error: Error): void }>();
  let view: ChatView | undefined;
  let facts: Facts = new Map(endings.map(([id, status]) => [id, { status }]));
  let run: { signal?: AbortSignal; stopping?: boolean } | undefined;
  /** The records as the run found them. Some bindings change any other one in place. */
  let untouched: WeakSet<AiSdkMessage> | undefined;
  /** The same records in their places, during the run. Each token looks all of them up, which is faster by index. */
  let untouchedAt: readonly (AiSdkMessage | false)[] = [];
  let cutId: string | undefined;

  function startRun(messages: Messages): void {
    run = {};
    cutId = undefined;
    untouchedAt = messages.map((message) => isRecord(message) && !isUnfinished(message) && message);
    untouched = new WeakSet(untouchedAt.filter((message) => !!message));
    // The last reply may be continued, and a removed one's ID may be used again.
    const settled = new Set(messages.slice(0, -1).map((message) => message?.id));
    facts = new Map([...facts].filter(([id]) => settled.has(id)));
  }

  function endRun(reply: AiSdkMessage | undefined, failed: boolean): void {
    const stopped = !failed && (run!.stopping || run!.signal?.aborted);
    run = undefined;
    untouchedAt = [];
    if (reply?.role !== 'assistant') return;
    const cut = !stopped && !failed && isUnfinished(reply);
    if (cut) cutId = reply.id;
    if (stopped || failed || cut) facts = withFacts(facts, reply.id, { status: stopped ? 'stopped' : 'error' });
  }

  function failureIn(binding: AiSdkBinding, last: AiSdkMessage | undefined): ChatFailure | undefined {
    const error = unref(binding.error);
    // `fetch` reports a broken body as a TypeError, in words that differ from engine to engine.
    const broken = error instanceof TypeError && last?.role === 'assistant';
    const failure = broken ? DISCONNECTED : failureOf(error);
    if (failure.code === DISCONNECTED.code) cutId = last?.id;
    return failure;
  }

  function observe(binding: AiSdkBinding): ChatView {
    const messages = unref(binding.messages);
    const native = unref(binding.status);
    const last = messages.at(-1);
    const running = isBusy(native);
    if (running && !run) startRun(messages);
    if (run) run.signal = signalOf(binding) ?? run.signal;
    if (!running && run) endRun(last, native === 'error');
    // A resume that finds nothing clears the SDK's error, but the reply is still cut.
    const stillCut = cutId !== undefined && cutId === last?.id ? DISCONNECTED : undefined;
    const failure = native === 'error' ? failureIn(binding, last) : stillCut;
    const mutated = (message: AiSdkMessage, index: number) =>
      message === last || (untouchedAt[index] !== message && untouched?.has(message) === false);
    view = { binding, messages, status: failure ? 'error' : native, failure, running, facts, mutated };
    for (const wait of waits) if (wait.condition(view) && waits.delete(wait)) wait.resolve();
    return view;
  }

  return {
    observe,
    view: () => view!,
    until: (condition) =>
      new Promise((resolve, reject) => (condition(view!) ? resolve() : waits.add({ condition, resolve, reject }))),
    markStopping() {
      if (run) run.stopping = true;
    },
    forgetOutcome(messageId) {
      facts = withFacts(facts, messageId, { status: undefined });
      cutId = undefined;
    },
    end() {
      for (const { reject } of waits) reject(new ChatRuntimeError('stale', 'The thread has been closed.'));
      waits.clear();
    },
  };
}
