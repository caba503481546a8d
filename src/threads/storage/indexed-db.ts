import type { IDBPTransaction } from 'idb';
import { messageOf } from '../../../runtime/adapter/failure.js';
import type {
  ListPage,
  ListRequest,
  StoredThread,
  ThreadEntry,
  ThreadStorage,
} from '../../../runtime/threads/storage.js';
import { damagedError } from '../errors.js';
import { withDatabase } from './database.js';
import type { Database, Head, Piece, Schema, ThreadKey } from './database.js';
import { assertKnownVersion } from './format.js';
import { LISTS, listsOf, withLists, type ListName, type Lists } from './lists.js';
import { countKnown, planWrite } from './pieces.js';
import { createMatch, entryOf, pageOf } from './search.js';

type StoreName = ListName | 'heads' | 'bodies';

const STORES: StoreName[] = ['heads', 'bodies', ...LISTS];
/** How many pieces of text a search holds in memory at once. */
const SEARCH_BATCH = 2000;

/** The head that each record was read from or written as, which tells what a later read can leave out. */
const heads = new WeakMap<StoredThread, Head>();

/** In a key, a list sorts after every number and string. */
const startingWith = (prefix: unknown[], from = prefix) => IDBKeyRange.bound(from, [...prefix, []]);

const itemsIn = ({ json }: Piece) => JSON.parse(json) as unknown[];

async function load(database: Database, key: ThreadKey, known?: StoredThread): Promise<StoredThread | undefined> {
  const transaction = database.transaction(STORES);
  // A failed transaction also fails its requests, which report it.
  transaction.done.catch(() => {});
  const head = await transaction.objectStore('heads').get(key);
  if (!head) return undefined;
  assertKnownVersion(head);
  if (known?.revision === head.revision) return known;
  const knownHead = known?.firstRevision === head.firstRevision ? heads.get(known) : undefined;

  async function readList(name: ListName): Promise<[ListName, unknown[]]> {
    const { length } = head!.lists[name];
    const count = countKnown(head!.lists[name], knownHead?.lists[name]);
    const pieces = await transaction.objectStore(name).getAll(startingWith(key, [...key, count]));
    const items = [count ? listsOf(known!)[name].slice(0, count) : [], ...pieces.map(itemsIn)].flat();
    if (items.length !== length) throw new RangeError(`It has ${items.length} of its ${length} ${name}.`);
    return [name, items];
  }

  try {
    const [body, ...lists] = await Promise.all([transaction.objectStore('bodies').get(key), ...LISTS.map(readList)]);
    const thread = withLists(JSON.parse(body!) as StoredThread, Object.fromEntries(lists) as unknown as Lists);
    heads.set(thread, head);
    return thread;
  } catch (error) {
    throw error instanceof DOMException ? error : damagedError(key[1], messageOf(error));
  }
}

/** Runs `write` in a transaction that stores all or nothing. A full disk shows only in the transaction's own error. */
async function transact<Result>(
  database: Database,
  write: (
    transaction: IDBPTransaction<Schema, StoreName[], 'readwrite'>,
    requests: Promise<unknown>[],
  ) => Result | Promise<Result>,
): Promise<Result> {
  const transaction = database.transaction(STORES, 'readwrite');
  const requests: Promise<unknown>[] = [];
  async function request() {
    try {
      return await write(transaction, requests);
    } catch (error) {
      if (!transaction.error) transaction.abort();
      throw error;
    } finally {
      void Promise.allSettled(requests);
    }
  }
  const [result] = await Promise.all([request(), transaction.done]);
  return result;
}

function save(database: Database, key: ThreadKey, ...[thread, replaces, previous]: Parameters<ThreadStorage['save']>) {
  return transact(database, async (transaction, requests) => {
    const stored = await transaction.objectStore('heads').get(key);
    if (stored ? !replaces || stored.revision !== replaces : replaces) return false;
    const write = (stored?.write ?? 0) + 1;
    const before = previous && previous.revision === replaces ? listsOf(previous) : undefined;

    const layouts = LISTS.map((name) => {
      const items = listsOf(thread)[name];
      const store = transaction.objectStore(name);
      const { layout, changed, removed } = planWrite(items, write, stored?.lists[name], before?.[name]);
      if (!stored) requests.push(store.delete(startingWith(key)));
      for (const { start } of removed) requests.push(store.delete([...key, start]));
      for (const { start, end } of changed)
        requests.push(store.put({ key: [...key, start], json: JSON.stringify(items.slice(start, end)) }));
      return [name, layout];
    });

    const { version, revision, firstRevision, updatedAt, pinned } = thread;
    const rank = updatedAt ? 1 + Number(pinned) : 0;
    const lists = Object.fromEntries(layouts) as Head['lists'];
    const head = { ...entryOf(thread), backend: key[0], rank, version, revision, firstRevision, write, lists };
    const body = JSON.stringify(withLists(thread, { messages: [], facts: [], texts: [] }));
    requests.push(transaction.objectStore('bodies').put(body, key));
    requests.push(transaction.objectStore('heads').put(head));
    // A page that is closing may not live to see the requests succeed, which an automatic commit waits for.
    transaction.commit();
    heads.set(thread, head);
    return true;
  });
}

function remove(database: Database, key: ThreadKey): Promise<void> {
  return transact(database, (transaction, requests) => {
    for (const name of STORES) requests.push(transaction.objectStore(name).delete(startingWith(key)));
  });
}

async function list(database: Database, backend: string, { limit, cursor }: ListRequest): Promise<ListPage> {
  const before = cursor ? (JSON.parse(cursor) as unknown[]) : [[]];
  const range = IDBKeyRange.bound([backend, 1], [backend, ...before], false, true);
  const threads: ThreadEntry[] = [];
  let last: unknown[] = [];
  for await (const { value, key } of database.transaction('heads').store.index('order').iterate(range, 'prev')) {
    if (threads.length === limit) return { threads, cursor: JSON.stringify(last) };
    threads.push(entryOf(value));
    last = key.slice(1);
  }
  return { threads };
}

function textsIn(piece: Piece): string[] {
  try {
    return itemsIn(piece).filter((text) => typeof text === 'string');
  } catch {
    // A damaged thread says so when it is opened, and must not spoil the search for the others.
    return [];
  }
}

async function search(database: Database, backend: string, request: ListRequest): Promise<ListPage> {
  const all = await database.getAll('heads', startingWith([backend]));
  const matches = new Map(all.map((head) => [head.id, createMatch(request.query!, entryOf(head))]));
  for (let after: unknown[] | undefined = [backend]; after;) {
    const pieces: Piece[] = await database.getAll('texts', IDBKeyRange.bound(after, [backend, []], true), SEARCH_BATCH);
    for (const piece of pieces) matches.get(piece.key[1])?.look(textsIn(piece));
    after = pieces[SEARCH_BATCH - 1]?.key;
  }
  const found = [...matches.values()].flatMap((match) => match.result() ?? []);
  return pageOf(found, request);
}

/** The threads that one backend has under one `persist` key. A save writes only the messages that have changed. */
export function createIndexedDbStorage(persist: string, backend: string): ThreadStorage {
  return {
    list: (request) => withDatabase(persist, (database) => (request.query ? search : list)(database, backend, request)),
    load: (id, known) => withDatabase(persist, (database) => load(database, [backend, id], known)),
    save: (thread, ...rest) =>
      withDatabase(persist, (database) => save(database, [backend, thread.id], thread, ...rest)),
    remove: (id) => withDatabase(persist, (database) => remove(database, [backend, id])),
  };
}
