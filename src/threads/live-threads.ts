// The threads of a set that have a runtime: the open one, and any whose reply goes on in the background.

import { isBusy } from '../../runtime/adapter/capabilities.js';
import { lastTurnIn } from '../../runtime/last-turn.js';
import type { ThreadActivity, ThreadSummary } from '../../runtime/threads/model.js';
import type { ThreadEntry } from '../../runtime/threads/storage.js';
import { findParts, unconfirmedOf } from '../../runtime/transcript.js';
import { isWaiting } from './session/row.js';
import type { Session } from './session/session.js';
import { entryOf } from './storage/search.js';

export interface LiveThread {
  readonly session: Session;
  /** What a server that lists its threads last said of this one. */
  listed?: ThreadEntry;
  /** How many commands are using the runtime. */
  users: number;
  /** The host has been asked for its title. */
  hasAskedForTitle?: boolean;
}

/** The entry that the list keeps. A thread that has not begun has none. */
export function entryOfLive({ session, listed }: LiveThread): ThreadEntry | undefined {
  const record = session.record();
  const hasMessages = !session.isLoading() && !session.loadError();
  const own = hasMessages ? session.row.read(record).fields : record && entryOf(record);
  const updatedAt = listed ? Math.max(listed.updatedAt, session.row.touchedAt()) : own?.updatedAt;
  if (!updatedAt) return undefined;
  const title = listed?.title || (own?.title ?? '');
  return {
    id: session.ref().id,
    title,
    updatedAt,
    pinned: record?.pinned ?? !!listed?.pinned,
    activity: own?.activity,
  };
}

export function summaryOfLive(live: LiveThread): ThreadSummary | undefined {
  const entry = entryOfLive(live);
  if (!entry || live.session.isLoading()) return entry;
  const { messages, controller } = live.session.runtime.getSnapshot();
  const unread = entry.activity === 'unread' ? entry.activity : undefined;
  const activity: ThreadActivity | undefined = isWaiting(messages)
    ? 'waiting'
    : isBusy(controller.status)
      ? 'running'
      : unread;
  return { ...entry, activity };
}

/** Whether closing the runtime would lose something: a run, a decision that it holds, or changes that are not stored. */
export function isInUse({ session, users }: LiveThread): boolean {
  const { messages, controller } = session.store.getSnapshot();
  const holds = findParts(lastTurnIn(messages), (part) => unconfirmedOf(part)?.stage === 'held').length > 0;
  const hasUnstored = !!session.saveError() && messages.length > 0;
  return (
    users > 0 ||
    session.hasSubscribers() ||
    (session.isSaving() && !session.isLoading()) ||
    isBusy(controller.status) ||
    !!controller.reconnecting ||
    holds ||
    hasUnstored
  );
}
