import { SAVED_VERSION } from '../../../runtime/conversation/saved.js';
import { isRecord } from '../../../runtime/equal.js';
import { createId } from '../../../runtime/id.js';
import type { StoredThread } from '../../../runtime/threads/storage.js';
import { damagedError, storageError } from '../errors.js';

/** Raise it for a change that this release would misread, and add a fixture of the old form to the tests. */
const RECORD_VERSION = 1;

export function assertKnownVersion({ id, version, saved }: Pick<StoredThread, 'id' | 'version' | 'saved'>): void {
  if (version > RECORD_VERSION || (saved?.version ?? 0) > SAVED_VERSION)
    throw storageError('thread-too-new', `A newer Ghost UI wrote thread ${id}. It has been left as it is.`);
}

const isPairList = (list: unknown = []) =>
  Array.isArray(list) && list.every((pair) => Array.isArray(pair) && isRecord(pair[1]));

const isPlacedList = (list: unknown = []) =>
  Array.isArray(list) && list.every((item) => isRecord(item) && isRecord(item.message) && Array.isArray(item.after));

export function assertReadable(id: string, thread: StoredThread): void {
  if (!isRecord(thread)) throw damagedError(id, 'It is not an object. If it was stored as text, parse it.');
  assertKnownVersion(thread);
  const { saved, run } = thread;
  const checks = {
    id: thread.id === id,
    version: Number.isInteger(thread.version),
    revision: [thread.revision, thread.firstRevision, thread.contentRevision].every((text) => typeof text === 'string'),
    title: typeof thread.title === 'string',
    updatedAt: Number.isFinite(thread.updatedAt),
    texts: Array.isArray(thread.texts),
    ratings: isPairList(thread.ratings),
    saved: saved === undefined || (Array.isArray(saved?.messages) && isPairList(saved.facts)),
    appended: isPlacedList(thread.appended),
    run: !run || Array.isArray(run.sent),
  };
  const field = Object.entries(checks).find(([, holds]) => !holds)?.[0];
  if (field) throw damagedError(id, `Its ${field} is not as Ghost wrote it.`);
}

/** The record that replaces `previous`, or the first one of a thread. */
export function nextRecord(
  id: string,
  previous: StoredThread | undefined,
  changes: Partial<StoredThread>,
): StoredThread {
  const revision = createId();
  const first = { id, title: '', pinned: false, updatedAt: 0, texts: [], firstRevision: revision };
  const contentRevision = previous && !changes.saved ? previous.contentRevision : revision;
  return { ...first, ...previous, ...changes, version: RECORD_VERSION, revision, contentRevision };
}
