// The set of threads behind a list. `createThreads` makes one, and a connection tag has its own as `threads`.

import type { ChatFailure } from '../model/commands.js';
import type { ChatMessage } from '../model/message.js';
import type { ChatRuntimeStore, ExternalStore } from '../model/snapshot.js';

/** A reply is being written, a request waits for the reader, or a reply ended while another thread was open. */
export type ThreadActivity = 'running' | 'waiting' | 'unread';

/** One row of the list. It keeps its reference until it changes. */
export interface ThreadSummary {
  readonly id: string;
  /** Empty for a thread that has no text to take a title from. */
  readonly title: string;
  readonly pinned: boolean;
  /** When its messages last changed, in milliseconds since 1970. */
  readonly updatedAt: number;
  readonly activity?: ThreadActivity;
  /** In the results of a search: the text around a match that is not in the title. */
  readonly excerpt?: string;
}

export interface ThreadList {
  /** The pinned threads and then the others, newest first. A new thread joins with its first message. */
  readonly items: readonly ThreadSummary[];
  /** What `search` was last given. While it is not empty, `items` has only the matches. */
  readonly query: string;
  /** A page is on its way, so an empty list does not mean that there are no threads. */
  readonly loading: boolean;
  readonly hasMore: boolean;
  /** Why the last page did not come. `loadMore` asks for it again. */
  readonly error?: ChatFailure;
}

export interface MessageRating {
  readonly value: 'up' | 'down';
  readonly comment?: string;
}

export interface OpenThread {
  readonly id: string;
  /** This thread's chat, from the moment that it is picked. It says by itself that it is loading, or failed to. */
  readonly store: ChatRuntimeStore;
  /** Its row, even where the list's pages or its search leave it out. A thread that has not begun has none. */
  readonly summary?: ThreadSummary;
  readonly loading: boolean;
  /** Why it could not be opened. `open` with the same ID tries again. */
  readonly error?: ChatFailure;
  /** Why its latest changes are not stored. They are still on screen, and saving is tried again. */
  readonly saveError?: ChatFailure;
  /** By message ID. */
  readonly ratings: ReadonlyMap<string, MessageRating>;
}

/** The commands that depend on where the threads are kept. One that is `false` rejects with `unsupported`. */
export interface ThreadsSupport extends Readonly<Record<'search' | 'rename' | 'pin' | 'remove' | 'rate', boolean>> {
  /** The backend cannot delete a thread, so `remove` only takes it off the list. */
  readonly serverKeepsRemoved?: boolean;
}

export interface ThreadsSnapshot {
  readonly list: ThreadList;
  readonly open: OpenThread;
  readonly supports: ThreadsSupport;
}

/** The `code` of a failure of the storage. A server's `storage` can also fail with the codes of `ChatFailure`. */
export type StorageErrorCode =
  'storage-full' | 'storage-blocked' | 'storage-failed' | 'thread-damaged' | 'thread-too-new' | 'thread-missing';

/**
 * A store that changes with the list and with the choice of thread, and never for a token. Each command rejects with an
 * error that has a `code`, and has then changed nothing.
 */
export interface Threads extends ExternalStore<ThreadsSnapshot> {
  /** The key that the threads and the view's state are kept under, if there is one. */
  readonly persist?: string;
  /** Opens an empty thread at once. An open thread that has not begun stays, with its draft. `id` reopens one that has not begun. */
  readonly newThread: (id?: string) => void;
  /** Makes this the open thread at once, and resolves when it has loaded. A failure is also in `open.error`. */
  readonly open: (id: string) => Promise<void>;
  /** Narrows the list to the threads with these words in their title or text. A later search replaces an earlier one. */
  readonly search: (query: string) => Promise<void>;
  readonly loadMore: () => Promise<void>;
  readonly rename: (id: string, title: string) => Promise<void>;
  readonly pin: (id: string, pinned: boolean) => Promise<void>;
  /** Deletes a thread, and stops its reply, but see `serverKeepsRemoved`. If it was open, an empty thread takes its place. */
  readonly remove: (id: string) => Promise<void>;
  /** The messages of any thread, as for an export. */
  readonly readMessages: (id: string) => Promise<readonly ChatMessage[]>;
  /** The ID of the thread whose store has this `identity.threadId`, which its draft is kept under. One that has not begun has none. */
  readonly locate: (key: string) => Promise<string | undefined>;
  /** Keeps the reader's rating of a message. `undefined` takes it back. */
  readonly rate: (id: string, messageId: string, rating: MessageRating | undefined) => Promise<void>;
}
