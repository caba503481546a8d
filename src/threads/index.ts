import { clearViewState } from '../../elements/shared/stored/records.js';
import type { OwnedRuntime } from '../../runtime/adapter/owned-runtime.js';
import { refuse } from '../../runtime/error.js';
import type { Threads } from '../../runtime/threads/model.js';
import type { StorageOptions } from '../../runtime/threads/storage.js';
import { clearNotes } from './notes.js';
import { createThreadRef, recallKey, recallOpenThread, type ThreadRef } from './remembered.js';
import { deleteDatabase } from './storage/database.js';
import { connectTabs } from './storage/tabs.js';
import { createThreadSet, type TitleSource } from './thread-set.js';
import { threadOptionsOf } from './with-storage.js';

export type * from '../../runtime/threads/model.js';
export type * from '../../runtime/threads/storage.js';
export { applyChanges, changesOf, type ThreadChanges } from './storage/changes.js';
export { createHttpStorage, type HttpStorageOptions } from './storage/http.js';
export { handleThreads } from './storage/route.js';
export type { TitleSource };

/** Which thread a runtime is to serve. Pass all of it to the adapter's `create…Runtime`. */
export interface ThreadOptions {
  readonly key: string;
  readonly threadId?: string;
  readonly newThreadId: string;
  readonly revision: number;
}

export interface ThreadsOptions extends StorageOptions {
  /** Creates a thread's runtime, each time that the thread is opened. The set disposes of it. */
  readonly runtime: (thread: ThreadOptions) => OwnedRuntime;
  /** The thread to open first. The default is the one that was open last time, or else a new one. */
  readonly threadId?: string;
  readonly titleFor?: TitleSource;
}

export interface OwnedThreads extends Threads {
  /** Stores what is not stored yet, and closes every runtime. */
  readonly dispose: () => void;
}

/** The set of threads behind a list. Without `persist` or `storage` they last as long as the page. */
export function createThreads(options: ThreadsOptions): OwnedThreads {
  if (typeof options?.runtime !== 'function')
    refuse('invalid', "Give runtime: a function that creates a thread's runtime.");
  const { persist, storage, threadId, titleFor } = options;
  let revision = 0;
  const createRuntime = (ref: ThreadRef) => options.runtime({ ...threadOptionsOf(ref), revision: revision++ });
  const ref: ThreadRef = threadId
    ? { id: threadId, key: recallKey(persist, threadId), origin: 'named' }
    : (recallOpenThread(persist, {}) ?? createThreadRef());
  const first = { ref, runtime: createRuntime(ref) };
  try {
    const { threads, dispose } = createThreadSet({ persist, storage, titleFor, server: {}, first, createRuntime });
    return Object.freeze({ ...threads, dispose });
  } catch (error) {
    first.runtime.dispose();
    throw error;
  }
}

/** Deletes all that this browser keeps under a `persist` key, as for signing out. Every open tab starts an empty thread. */
export async function clearStorage(persist: string): Promise<void> {
  if (typeof persist !== 'string' || !persist) refuse('invalid', 'Give the persist key to clear.');
  clearNotes(persist);
  const tabs = connectTabs(persist);
  // The first notice ends all saving, and the second empties each list that was read in between.
  tabs.tell({ type: 'cleared' });
  try {
    await Promise.all([deleteDatabase(persist), clearViewState(persist)]);
  } finally {
    tabs.tell({ type: 'cleared' });
    tabs.close();
  }
}
