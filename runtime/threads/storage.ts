// Where threads are kept: in IndexedDB, in memory, or behind the application's own `storage`.

import type { LiveThread, PlacedMessage } from '../conversation/storage-port.js';
import type { MessageRating } from './model.js';

/** What a list needs of a thread. */
export interface ThreadEntry {
  readonly id: string;
  readonly title: string;
  readonly pinned: boolean;
  /** In milliseconds since 1970. It is 0 until the reader has written in the thread, and no list shows it until then. */
  readonly updatedAt: number;
  readonly activity?: 'waiting' | 'unread';
  /** In the results of a search: the text around a match. */
  readonly excerpt?: string;
}

/** The right to run a thread, which one page has at a time. */
export interface ThreadClaim {
  readonly owner: string;
  /** When the owner last wrote, by its own clock. */
  readonly at: number;
}

/** Plain JSON, to be stored whole. Where a server keeps the thread, it has no `saved` and no `texts`. */
export interface StoredThread extends Omit<ThreadEntry, 'excerpt'>, Partial<LiveThread> {
  /** The format's version. */
  readonly version: number;
  /** A random ID, which is new for each save. */
  readonly revision: string;
  /** The text of each message, for search. */
  readonly texts: readonly string[];
  /** The revision that created the record. It tells a deleted thread from a later one with the same ID. */
  readonly firstRevision: string;
  /** The revision that last changed `saved` or `run`. */
  readonly contentRevision: string;
  readonly claim?: ThreadClaim;
  /** The appended messages that the thread's server has no place for. */
  readonly appended?: readonly PlacedMessage[];
  readonly ratings?: readonly (readonly [messageId: string, rating: MessageRating])[];
}

export interface ListRequest {
  readonly limit: number;
  /** The `cursor` of the page before. */
  readonly cursor?: string;
  /** Words that must all be in a thread's `title` or `texts`, in any case. */
  readonly query?: string;
}

export interface ListPage {
  /** The pinned threads and then the others, each by `updatedAt`, newest first. */
  readonly threads: readonly ThreadEntry[];
  /** Left out on the last page. */
  readonly cursor?: string;
}

export interface ThreadStorage {
  readonly list: (request: ListRequest) => Promise<ListPage>;
  /** Resolves with `undefined` if there is no such thread. `known` is the page's copy, which spares reading what it has. */
  readonly load: (id: string, known?: StoredThread) => Promise<StoredThread | undefined>;
  /**
   * Stores the thread only if the stored revision is `replaces`, which is `undefined` for a new thread, and resolves with
   * whether it did. `previous` is the page's copy of that revision: an unchanged message is the same object in both.
   */
  readonly save: (thread: StoredThread, replaces: string | undefined, previous?: StoredThread) => Promise<boolean>;
  readonly remove: (id: string) => Promise<void>;
}

/** The threads of a backend that can list its own. */
export interface ThreadDirectory extends Pick<ThreadStorage, 'list'> {
  /** Resolves with `undefined` if the server has no such thread. */
  readonly get: (id: string) => Promise<ThreadEntry | undefined>;
  readonly rename: (id: string, title: string) => Promise<void>;
  readonly remove: (id: string) => Promise<void>;
}

/** What every ready-made runtime, every connection tag and `createThreads` take. Both are read once. */
export interface StorageOptions {
  /** Whose conversations these are. They are kept in this browser under this key, and two keys share nothing. */
  readonly persist?: string;
  /** Keeps the threads on your server instead: the address of your route, or your own functions. */
  readonly storage?: ThreadStorage | string;
}
