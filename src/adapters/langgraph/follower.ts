// Keeps a `Thread` in step with the server.

import { deepEqual } from '../../../runtime/equal.js';
import { refuse } from '../../../runtime/error.js';
import { noteCutReplies, readCutReplies } from './cut-replies.js';
import { LiveRun } from './live-run.js';
import { forkPointOf, idOf, isActive, isUnfinished, withoutSpentInterrupts, type Run, type State } from './records.js';
import type { ServerThread } from './server.js';
import { createStoredSubgraphs } from './stored-subgraphs.js';
import type { Thread } from './thread.js';

export interface FollowerListener {
  readonly changed: (what?: 'all' | 'messages') => void;
  /** The thread's runs have been listed, and are about to show. */
  readonly onListed: () => void;
  /** The thread shows how this run ended, and no view has been told yet. */
  readonly onFinished: (live: LiveRun, run: Run) => void;
}

/** A node that asks twice, or a step that fails, changes a checkpoint's tasks and not its ID. */
function isSameState(a: State | undefined, b: State | undefined): boolean {
  return idOf(a) === idOf(b) && deepEqual(a?.tasks ?? [], b?.tasks ?? []);
}

export function createFollower(server: ServerThread, thread: Thread, listener: FollowerListener) {
  const { changed } = listener;
  /** The reader has stepped to an older branch, which stays on show when another tab moves the thread on. */
  let staysOnBranch = false;

  const stored = createStoredSubgraphs(server, thread.subgraphs);

  /** The thread shows at once, and the transcripts of its ended calls follow. */
  const refreshTranscripts = () => void stored.readEnded(thread.read().messages).then((found) => found && changed());

  const latestState = async (lastRun = thread.runs.at(-1)) =>
    withoutSpentInterrupts(await server.latestState(), lastRun);

  /** Reads the history as far back as the oldest fork. A thread that never forked needs none of it. */
  async function loadVersions(): Promise<void> {
    const [oldest] = thread.runs.flatMap((run) => forkPointOf(run) ?? []).sort();
    if (!oldest) return;
    await thread.history.loadSince(oldest);
    changed();
  }

  /** After a failure the arrows stay as they were, and the next run or load asks again. */
  const refreshVersions = () => void loadVersions().catch(() => {});

  /** A retry that got no reply leaves a checkpoint that ends too early. This goes on to the version that it was to replace. */
  async function pastDeadEnds(state: State | undefined): Promise<State | undefined> {
    if (!state || !isUnfinished(state) || thread.hasTail(state)) return state;
    await loadVersions();
    const newest = thread.history.versionsAfter(server.messagesIn(state.values)?.at(-1)?.id).at(-1);
    return newest ? pastDeadEnds(await server.stateAt(newest.last)) : state;
  }

  async function finish(live: LiveRun, run: Run, signal: AbortSignal): Promise<void> {
    const [latest] = await Promise.all([latestState(run), stored.note()]);
    await stored.readWaiting(latest);
    signal.throwIfAborted();
    // A fork that ended before it saved anything is not the newest state, yet it is the one on show.
    const leftNoTrace = idOf(latest) === idOf(thread.head) && idOf(live.base) !== idOf(latest);
    thread.head = latest;
    thread.runs = thread.runs.map((known) => (known.run_id === run.run_id ? run : known));
    const unsaved = thread.finish(leftNoTrace ? live.base : latest, live, run);
    noteCutReplies(
      server,
      run,
      thread.state,
      unsaved.filter((message) => message.type === 'ai' && !live.isInput(message)),
    );
    listener.onFinished(live, run);
    changed();
    refreshVersions();
  }

  /** Shows a run until it ends. If it returns before that, the connection was lost. */
  async function watch(live: LiveRun, signal: AbortSignal): Promise<void> {
    await live.read(thread.subgraphs, signal, () => changed('messages'));
    signal.throwIfAborted();
    const run = (await server.run(live.run.run_id)) ?? { ...live.run, status: 'interrupted' };
    if (!isActive(run)) await finish(live, run, signal);
  }

  /** A run that has saved nothing yet shows as its input, after the checkpoint that it starts from. */
  async function liveRunOf(run: Run, latest: State | undefined): Promise<LiveRun> {
    if (latest?.metadata?.run_id === run.run_id && !latest.next.includes('__start__'))
      return new LiveRun(server, run, latest, []);
    const forkPoint = forkPointOf(run);
    const input = server.messagesIn(run.kwargs?.input)?.filter(({ id }) => id) ?? [];
    return new LiveRun(server, run, forkPoint ? await server.stateAt(forkPoint) : latest, input);
  }

  async function load(signal: AbortSignal): Promise<void> {
    // The runs come first, so that the state cannot be older than the end of one of them.
    const runs = await server.runs();
    signal.throwIfAborted();
    thread.runs = runs;
    listener.onListed();
    const { live } = thread;
    const followed = live && runs.find(({ run_id }) => run_id === live.run.run_id);
    if (followed && isActive(followed)) return;
    if (followed && followed === runs.at(-1)) return finish(live, followed, signal);

    const latest = await latestState();
    const active = runs.find(isActive);
    const joined = active && (await liveRunOf(active, latest));
    const stays = !live && (staysOnBranch || isSameState(latest, thread.head));
    if (!joined && !stays) thread.restoreTail(latest, runs.at(-1), await readCutReplies(server, runs.at(-1), latest));
    const shown = joined || stays ? latest : await pastDeadEnds(latest);
    if (!joined) await stored.readWaiting(latest);
    signal.throwIfAborted();
    thread.head = latest;
    if (joined || !stays) thread.show(shown);
    if (joined) thread.begin(joined);
    thread.invalidate();
    refreshVersions();
    refreshTranscripts();
  }

  return {
    watch,
    async follow(signal: AbortSignal, caughtUp: () => void): Promise<void> {
      await load(signal);
      caughtUp();
      if (thread.live) await watch(thread.live, signal);
    },

    isBehind: async () => !thread.live && !isSameState(await latestState(), thread.head),

    /** Shows a checkpoint, and keeps it on show until the next run. */
    show(state: State | undefined): void {
      staysOnBranch = idOf(state) !== idOf(thread.head);
      thread.show(staysOnBranch ? state : thread.head);
      refreshTranscripts();
    },

    /** Lets the next load show the newest checkpoint again. */
    leaveBranch: () => void (staysOnBranch = false),

    /** The state that the version at `index` of this message's place ends in. */
    async tipOf(messageId: string, index: number): Promise<State | undefined> {
      await loadVersions();
      const last = thread.forks.get(messageId)?.versions[index]?.last;
      if (last === undefined) refuse('stale', 'That version is gone. Use the latest snapshot.');
      return pastDeadEnds(last === idOf(thread.head) ? thread.head : await server.stateAt(last));
    },
  };
}
