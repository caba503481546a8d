import { openDB, type DBSchema, type IDBPDatabase } from 'idb';

/** Where a value belongs. State that is not about one thread has an empty `threadId`. */
export interface Place {
  readonly key: string;
  readonly threadId: string;
  readonly name: string;
}

/** One version of a value. A record is never changed, only replaced, and a place has one for each tab that wrote there. */
export interface ViewRecord extends Place {
  readonly id: string;
  readonly tabId: string;
  /** Left out for the first form, which is the only one so far. A release leaves alone a record that has one. */
  readonly version?: number;
  readonly savedAt: number;
  readonly json: string;
  readonly fileIds: readonly string[];
}

/** A file is kept as bytes, because a private window of Safari stores no `Blob`. */
export interface FileRecord {
  readonly key: string;
  readonly threadId: string;
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly lastModified: number;
  readonly bytes: ArrayBuffer;
}

interface Schema extends DBSchema {
  records: { key: string[]; value: ViewRecord; indexes: { byName: string[] } };
  files: { key: string[]; value: FileRecord };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

/** The database of the view's state. It is opened again after a failure, and after the browser or another tab closed it. */
export async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => (opened = undefined);
  opened ??= openDB<Schema>('ghost-ui-view', 1, {
    upgrade(created) {
      const records = created.createObjectStore('records', { keyPath: ['key', 'threadId', 'name', 'id'] });
      records.createIndex('byName', ['key', 'name']);
      created.createObjectStore('files', { keyPath: ['key', 'threadId', 'id'] });
    },
    blocking(_version, _nextVersion, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  opened.catch(forget);
  return opened;
}

/** Every database key that starts with `prefix`. An array sorts after any string. */
export const startingWith = (...prefix: string[]) => IDBKeyRange.bound(prefix, [...prefix, []]);
