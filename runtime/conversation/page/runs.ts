import { failureOf } from '../../adapter/failure.js';
import type { ChatFailure } from '../../model/commands.js';
import type { ReplyEnding } from '../../model/message.js';
import { notSent } from '../delivery.js';
import type { Run, RunOutcome } from '../driver.js';
import { endingOfFailure } from '../endings.js';

/** How a run ended, in the engine's words. */
export interface RunResult {
  readonly ending: ReplyEnding;
  /** The backend had begun to answer. */
  readonly accepted: boolean;
  readonly repliesLater?: boolean;
  readonly error?: unknown;
  readonly failure?: ChatFailure;
}

/** The command that started a run. */
export interface RunWatcher {
  readonly onAccept?: () => void;
  /** Called for each change of the messages during the run. */
  readonly onChange?: () => void;
  /** Returns `settled` if it has left the thread as it should be, so that no ending is recorded. */
  readonly onEnd?: (result: RunResult) => 'settled' | void;
}

export interface ActiveRun {
  readonly watcher: RunWatcher;
  readonly request: AbortController;
  id?: string;
  accepted: boolean;
  stopping: boolean;
}

export interface RunsHost {
  readonly body: Run['body'];
  readonly stopDriver: () => unknown;
  /** Records the end of the current run. `active` still gives that run during the call. */
  readonly onEnd: (result: RunResult, watcher: RunWatcher) => ReplyEnding | undefined;
  /** Called once the run is over and the thread is idle, with the ending that `onEnd` recorded. */
  readonly onIdle: (ending: ReplyEnding | undefined) => void;
  readonly changed: () => void;
}

function resultOf({ accepted, stopping }: ActiveRun, { ending, error, repliesLater }: RunOutcome): RunResult {
  if (stopping) return { ending: 'stopped', accepted };
  if (repliesLater) return { ending: 'complete', accepted: true, repliesLater };
  if (error === undefined) return { ending: ending ?? 'complete', accepted: accepted || ending !== 'stopped' };
  const failure = failureOf(error);
  return { ending: endingOfFailure(failure), accepted, error, failure };
}

/** One run at a time. What a driver reports about an earlier one is ignored. */
export function createRuns(host: RunsHost) {
  let active: ActiveRun | undefined;
  /** The run whose end is being recorded. */
  let ending: ActiveRun | undefined;

  function accept(run: ActiveRun, runId?: string): void {
    if (run !== active || run === ending || (run.accepted && (runId ?? run.id) === run.id)) return;
    run.id = runId ?? run.id;
    if (!run.accepted) run.watcher.onAccept?.();
    run.accepted = true;
    host.changed();
  }

  function end(run: ActiveRun, outcome: RunOutcome = {}): void {
    if (run !== active || run === ending) return;
    const result = resultOf(run, outcome);
    if (result.accepted && !run.accepted) run.watcher.onAccept?.();
    run.accepted = result.accepted;
    ending = run;
    let recorded: ReplyEnding | undefined;
    try {
      recorded = host.onEnd(result, run.watcher);
    } finally {
      active = ending = undefined;
      run.request.abort();
      host.onIdle(recorded);
    }
  }

  function begin(watcher: RunWatcher = {}): Run {
    const run: ActiveRun = { watcher, request: new AbortController(), accepted: false, stopping: false };
    active = run;
    return {
      signal: run.request.signal,
      body: host.body,
      accept: (runId) => accept(run, runId),
      end: (outcome) => end(run, outcome),
    };
  }

  return {
    active: () => active,
    begin,
    /** Ends the current run as stopped, for one that the application's own run replaces. */
    abandon: () => active && end(active, { ending: 'stopped' }),
    /** Hands a new run to the driver. */
    start(dispatch: (run: Run) => unknown, watcher: RunWatcher): void {
      const run = begin(watcher);
      try {
        Promise.resolve(dispatch(run)).catch((error: unknown) => run.end({ error }));
      } catch (error) {
        run.end({ error: notSent(error) });
      }
      host.changed();
    },
    stop(): unknown {
      const run = active;
      if (!run) return undefined;
      run.stopping = true;
      run.request.abort();
      const stopped = host.stopDriver();
      return stopped instanceof Promise ? stopped.finally(() => end(run)) : end(run);
    },
  };
}
