// Times the replies that are runs of tool calls. A time is given only if this page saw all of the work.

import type { ChatMessage, WorkTime } from '../model/message.js';
import { lastTurnOf } from './endings.js';

/** A reply with fewer calls is not drawn as a run, so its time would show nowhere. */
const MIN_CALLS = 3;

interface Turn {
  /** The time of its earlier requests to the backend. */
  readonly ms: number;
  readonly since?: number;
  /** Its first reply. */
  replyId?: string;
  isRun?: boolean;
}

export interface StopwatchHost {
  /** The time that was saved for the run that begins with this reply. */
  readonly savedTime: (replyId: string) => number | undefined;
  /** Saves a time, or with `undefined` forgets it. Returns `false` if the thread has no saved form. */
  readonly saveTime: (replyId: string, ms: number | undefined) => boolean;
}

export function createStopwatch(host: StopwatchHost) {
  let isRunning = false;
  /** The last turn, if its time is known. */
  let turn: Turn | undefined;
  let times: ReadonlyMap<string, WorkTime> = new Map();

  function show(replyId: string, time: WorkTime | undefined): void {
    const next = new Map(times);
    if (time) next.set(replyId, time);
    else next.delete(replyId);
    times = next;
  }

  function start(messages: readonly ChatMessage[]): void {
    const replyId = lastTurnOf(messages).replies[0]?.id;
    const before = replyId === undefined ? 0 : replyId === turn?.replyId ? turn.ms : host.savedTime(replyId);
    turn = before === undefined ? undefined : { ms: before, since: Date.now(), replyId };
    // If the page closes now, nobody knows how long the backend goes on.
    if (replyId !== undefined && before !== undefined) host.saveTime(replyId, undefined);
  }

  function forget(): void {
    if (turn?.replyId !== undefined) show(turn.replyId, undefined);
    turn = undefined;
  }

  function stop(messages: readonly ChatMessage[]): void {
    const { replies } = lastTurnOf(messages);
    if (!turn?.since || replies.at(-1)?.ending === 'disconnected') return forget();
    const { replyId, isRun } = turn;
    const ms = turn.ms + Math.max(0, Date.now() - turn.since);
    turn = { ms, replyId };
    if (replyId !== undefined && isRun) show(replyId, host.saveTime(replyId, ms) ? undefined : { ms });
  }

  return {
    isRunning: () => isRunning,
    /** The backend has begun to work, or has ended. Time that is spent waiting for the reader is so left out. */
    toggle(messages: readonly ChatMessage[]): void {
      isRunning = !isRunning;
      if (isRunning) start(messages);
      else stop(messages);
    },
    /** The connection was lost, so the end of the work may be seen late. */
    forget,
    /** The times that are not saved, by the ID of each run's first reply. */
    read(messages: readonly ChatMessage[]): ReadonlyMap<string, WorkTime> {
      if (!turn?.since || turn.isRun) return times;
      const { replies } = lastTurnOf(messages);
      turn.replyId = replies[0]?.id;
      turn.isRun = replies.flatMap(({ parts }) => parts).filter(({ type }) => type === 'tool').length >= MIN_CALLS;
      if (turn.isRun) show(turn.replyId!, { ms: turn.ms, since: turn.since });
      return times;
    },
  };
}
