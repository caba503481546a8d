import type { BaseMessage } from '@langchain/core/messages';
import { emptyReplyId } from '../../../runtime/adapter/facts.js';
import { errorOf } from '../../../runtime/adapter/failure.js';
import { throwNotSent } from '../../../runtime/conversation/delivery.js';
import type {
  DriverRequest,
  MessageContent,
  ReaderResponse,
  ServerDriver,
  ServerHost,
  StartedVersion,
} from '../../../runtime/conversation/driver.js';
import { NO_REPLY } from '../../../runtime/conversation/endings.js';
import { deepEqual, isRecord } from '../../../runtime/equal.js';
import { refuse } from '../../../runtime/error.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import { resumeValues } from './answers.js';
import { createFollower } from './follower.js';
import { nativeOfOutside, promptOf, recordOf } from './input.js';
import { LiveRun } from './live-run.js';
import { isReply, marksOf } from './messages.js';
import { definition } from './projection.js';
import { metadataOf, receiptOf, type Receipt } from './receipts.js';
import { idOf, type Run } from './records.js';
import { createServerThread } from './server.js';
import { Thread } from './thread.js';
import { countKeptByRetry, planTurn, type TurnPlan } from './turns.js';
import type { LangGraphExtras, LangGraphRuntimeOptions } from './types.js';

/** A run that this page started. Both functions are called before any view hears of the change. */
interface StartedRun {
  readonly live: LiveRun;
  onBegun?: () => void;
  readonly onFinished: (run: Run) => void;
}

export function createLangGraphDriver(
  host: ServerHost<LangGraphRuntimeOptions>,
  threadId: string,
): ServerDriver<BaseMessage, LangGraphExtras> {
  const server = createServerThread(host, threadId);
  const thread = new Thread(server, host.options);
  /** The thread has just been made, so there is nothing to load. */
  let isNew = false;
  /** Responses whose request failed. They count as taken if a new run turns out to carry them. */
  let inDoubt: { resume: object; receipts: readonly Receipt[]; runsBefore: number } | undefined;
  let started: StartedRun | undefined;

  function changed(what?: 'all' | 'messages'): void {
    if (started?.onBegun && started.live.hasBegun) {
      started.onBegun();
      started.onBegun = undefined;
      thread.invalidate();
    }
    thread.invalidate(what);
    host.changed();
  }

  const follower = createFollower(server, thread, {
    changed,
    onListed() {
      thread.listedRuns = thread.runs.length;
      const carries = ({ kwargs, status }: Run) =>
        status !== 'error' && deepEqual(kwargs?.command?.resume, inDoubt!.resume);
      if (inDoubt && thread.runs.slice(inDoubt.runsBefore).some(carries)) thread.receipts = inDoubt.receipts;
      inDoubt = undefined;
    },
    onFinished: (live, run) => started?.live === live && started.onFinished(run),
  });

  function watch(run: Run, { base, input }: TurnPlan): LiveRun {
    const live = new LiveRun(server, run, base, input);
    thread.runs = [...thread.runs, run];
    thread.begin(live);
    // The stream counts as caught up at once, so the link reports any failure as a lost connection.
    void host.link.replace((signal, caughtUp) => (caughtUp(), follower.watch(live, signal)), host.signal);
    return live;
  }

  async function start(plan: TurnPlan, request: DriverRequest): Promise<LiveRun> {
    const input = plan.input.length ? { [server.messagesKey()]: plan.input.map(recordOf) } : null;
    const checkpointId = idOf(plan.base) === idOf(thread.head) ? undefined : idOf(plan.base);
    follower.leaveBranch();
    return watch(await server.start({ input, checkpointId }, request), plan);
  }

  function prepare(keep: number, prompt: BaseMessage | undefined): Promise<TurnPlan> {
    return planTurn(server, thread, keep, prompt).catch(throwNotSent);
  }

  async function send(content: MessageContent, request: DriverRequest): Promise<void> {
    const keep = thread.read().messages.length;
    const prompt = (thread.sending = promptOf(content, thread.ended));
    changed();
    try {
      await start(await prepare(keep, prompt), request);
    } finally {
      thread.sending = undefined;
      changed();
    }
  }

  /** Starts a run in place of all but the first `keep` messages. If it ends with no reply, they come back. */
  async function fork(keep: number, prompt: BaseMessage | undefined, request: DriverRequest): Promise<StartedVersion> {
    const { state: before } = thread;
    const replaced = thread.read().messages.slice(keep);
    const live = await start(await prepare(keep, prompt), request);
    const given = new Set(live.messages.map(({ id }) => id));
    const hasReply = () =>
      thread.requests.length > 0 || thread.read().messages.some((shown) => !given.has(shown.id) && isReply(shown));
    let failure: ChatFailure | undefined;

    function takeBack({ status }: Run): void {
      if (!replaced.length || hasReply()) return;
      const wasStopped = status === 'interrupted';
      // The edited text has to go back to the editor, while a stopped retry has lost nothing.
      if (prompt || !wasStopped) failure = thread.read().failure ?? NO_REPLY[wasStopped ? 'stopped' : 'empty'];
      if (idOf(thread.state) !== idOf(before)) thread.dropTail();
      follower.show(before);
    }

    started = { live, onFinished: takeBack };
    const isKnown = () => thread.live !== live || hasReply() || host.link.failure();
    // The wait fails only when the runtime is disposed of, and the server has the run by then.
    const known = host.until(isKnown, host.signal).catch(() => {});
    return { replied: known.then(() => failure && Promise.reject(errorOf(failure))) };
  }

  function indexOf(messageId: string): number {
    const index = thread.read().messages.findLastIndex(({ id }) => id === messageId);
    return index < 0 ? refuse('stale', 'That message is gone. Use the latest snapshot.') : index;
  }

  function retry(messageId: string, request: DriverRequest): Promise<StartedVersion> {
    const { messages } = thread.read();
    // A run that wrote no message shows as an empty reply after the last one that it had.
    const anchor = messages.findLastIndex(({ id }) => emptyReplyId(id ?? '') === messageId);
    const keep = countKeptByRetry(messages, anchor < 0 ? indexOf(messageId) : anchor);
    return fork(Math.max(keep, anchor + 1), undefined, request);
  }

  function edit(messageId: string, content: MessageContent, request: DriverRequest): Promise<StartedVersion> {
    const index = indexOf(messageId);
    return fork(index, promptOf(content, marksOf(thread.read().messages[index]).ended), request);
  }

  async function respond(responses: readonly ReaderResponse[], request: DriverRequest): Promise<void> {
    const { runs, state } = thread;
    const resume = resumeValues(thread.requests, responses);
    const carried = responses.map(receiptOf);
    const receipts = [...thread.receipts, ...carried];
    const run = await server
      .start({ command: { resume }, metadata: metadataOf(carried) }, request)
      .catch((error: unknown) => {
        inDoubt = { resume, receipts, runsBefore: runs.length };
        throw error;
      });
    // The server accepts a run first, and only then finds out whether another tab's has answered these interrupts.
    thread.isResuming = true;
    const live = watch(run, { base: state, input: [] });
    started = {
      live,
      onBegun() {
        thread.receipts = receipts;
        thread.isResuming = false;
      },
      onFinished({ run_id, status }) {
        if (live.hasBegun) return;
        if (status === 'success' || thread.state?.metadata?.run_id === run_id) thread.receipts = receipts;
        else if (isRecord(live.error) && live.error.error === 'UnknownInterruptError') thread.dropTail();
        // A run that was stopped in the queue leaves its requests open, which the engine learns by reading the thread.
        else void host.link.refresh().catch(() => {});
      },
    };
  }

  return {
    projection: definition,
    extras: { client: server.client, getState: () => thread.state },
    sendWaitsForAnswers: true,
    ownsQuestion: ({ requestId }) => thread.requests.some(({ id }) => id === requestId),
    read: () => thread.readShown(),
    async follow(signal, caughtUp) {
      if (host.threadId() && !isNew) return follower.follow(signal, caughtUp);
      isNew = false;
      caughtUp();
    },
    async createThread({ signal }) {
      await server.create(signal);
      isNew = true;
      return threadId;
    },
    expectsMore: () => !!thread.live,
    isBehind: follower.isBehind,
    send,
    respond,
    stop: async () => void (thread.live && (await server.cancel(thread.live.run.run_id))),
    append: (message) => thread.append(nativeOfOutside(message, thread.ended)),
    branches: {
      retry,
      edit,
      keepsToolResults: true,
      async select(messageId, index) {
        const tip = await follower.tipOf(messageId, index);
        if (thread.live) refuse('unavailable', 'A reply is being written. Try again when it ends.');
        follower.show(tip);
        changed();
      },
    },
  };
}
