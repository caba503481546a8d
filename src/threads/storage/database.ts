// The IndexedDB database of one `persist` key.

import { deleteDB, openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { messageOf } from '../../../runtime/adapter/failure.js';
import type { ThreadEntry } from '../../../runtime/threads/storage.js';
import { hasCode, storageError } from '../errors.js';
import { LISTS, type ListName } from './lists.js';

/** How one of a thread's long lists is stored. */
export interface ListLayout {
  readonly length: number;
  /** For each piece, the number of the write that stored it. */
  readonly writes: readonly number[];
}

/** The small record of a thread, which is all that a list reads. */
export interface Head extends ThreadEntry {
  readonly backend: string;
  /** 2 for a pinned thread, 1 for any other, and 0 for one that no list shows. An index cannot hold a boolean. */
  readonly rank: number;
  readonly version: number;
  readonly revision: string;
  readonly firstRevision: string;
  /** How often the thread has been written. */
  readonly write: number;
  readonly lists: Readonly<Record<ListName, ListLayout>>;
}

export type ThreadKey = [backend: string, id: string];
export type PieceKey = [...ThreadKey, start: number];

/** A run of neighbouring items of a list. */
export interface Piece {
  readonly key: PieceKey;
  readonly json: string;
}

export interface Schema extends DBSchema, Record<ListName, { key: PieceKey; value: Piece }> {
  heads: { key: ThreadKey; value: Head; indexes: { order: [string, number, number, string] } };
  /** The JSON of each thread without its long lists. */
  bodies: { key: ThreadKey; value: string };
}

export type Database = IDBPDatabase<Schema>;

const nameOf = (persist: string) => `ghost-threads:${persist}`;
const connections = new Map<string, Promise<Database>>();

async function open(persist: string): Promise<Database> {
  const forget = () => void connections.delete(persist);
  const database: Database = await openDB<Schema>(nameOf(persist), 1, {
    upgrade(created) {
      const heads = created.createObjectStore('heads', { keyPath: ['backend', 'id'] });
      heads.createIndex('order', ['backend', 'rank', 'updatedAt', 'id']);
      created.createObjectStore('bodies');
      for (const name of LISTS) created.createObjectStore(name, { keyPath: 'key' });
    },
    // Another tab is deleting or upgrading the database, and waits for this connection to close.
    blocking() {
      forget();
      database.close();
    },
    terminated: forget,
  });
  return database;
}

function explain(error: unknown, otherwise: 'storage-blocked' | 'storage-failed'): unknown {
  const name = error instanceof DOMException && error.name;
  const detail = `IndexedDB: ${name || messageOf(error)}`;
  if (name === 'QuotaExceededError') return storageError('storage-full', detail);
  if (name === 'VersionError') return storageError('thread-too-new', 'A newer Ghost UI has upgraded the database.');
  return hasCode(error, 'thread-damaged', 'thread-too-new') ? error : storageError(otherwise, detail);
}

/** Rejects with one of the storage codes. */
export async function withDatabase<Result>(persist: string, use: (database: Database) => Promise<Result>) {
  if (!connections.has(persist)) connections.set(persist, open(persist));
  const database = await connections.get(persist)!.catch((error: unknown) => {
    connections.delete(persist);
    throw explain(error, 'storage-blocked');
  });
  return use(database).catch((error: unknown) => {
    throw explain(error, 'storage-failed');
  });
}

export async function deleteDatabase(persist: string): Promise<void> {
  try {
    await deleteDB(nameOf(persist));
  } catch (error) {
    throw explain(error, 'storage-blocked');
  }
}
