// Lets a `storage` send a server only what a save has changed, so that a request does not grow with the thread.

import type { StoredThread } from '../../../runtime/threads/storage.js';
import { listsOf, mapLists, withLists, type ListName } from './lists.js';

/** Plain JSON: a record whose long lists leave out the items at their start that the stored record has already. */
export interface ThreadChanges {
  readonly thread: StoredThread;
  /** How many items each list leaves out. */
  readonly kept: Readonly<Record<ListName, number>>;
}

function countSame(items: readonly unknown[], before: readonly unknown[] = []): number {
  const changed = items.findIndex((item, index) => item !== before[index]);
  return changed < 0 ? items.length : changed;
}

/** What `thread` has changed of `previous`. Both are arguments of `save`. */
export function changesOf(thread: StoredThread, previous?: StoredThread): ThreadChanges {
  const kept = mapLists(thread, (items, name) => countSame(items, previous && listsOf(previous)[name]));
  return {
    kept,
    thread: withLists(
      thread,
      mapLists(thread, (items, name) => items.slice(kept[name])),
    ),
  };
}

/** The whole new record. `stored` must be the one with the revision that the save replaces. */
export function applyChanges({ thread, kept }: ThreadChanges, stored?: StoredThread): StoredThread {
  const lists = mapLists(thread, (items, name) => {
    const start = stored ? listsOf(stored)[name].slice(0, kept[name]) : [];
    if (start.length !== kept[name]) throw new RangeError(`The changes do not fit the stored ${name}.`);
    return start.concat(items);
  });
  return withLists(thread, lists);
}
