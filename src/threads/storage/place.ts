import { failureOf } from '../../../runtime/adapter/failure.js';
import { refuse } from '../../../runtime/error.js';
import type { StorageOptions, StoredThread, ThreadStorage } from '../../../runtime/threads/storage.js';
import { storageError } from '../errors.js';
import { serverNameOf } from '../remembered.js';
import type { StoredBackend } from '../with-storage.js';
import { assertReadable, nextRecord } from './format.js';
import { createHttpStorage } from './http.js';
import { createIndexedDbStorage } from './indexed-db.js';
import { createMemoryStorage } from './memory.js';
import { connectTabs, NO_TABS, type Tabs } from './tabs.js';

/** Where a set of threads is kept, and who else can reach it. */
export interface Place {
  readonly persist?: string;
  /** Only this page can reach `memory`, only its tabs the `browser`, and any device a `server`. */
  readonly kind: 'memory' | 'browser' | 'server';
  /** It rejects only with coded errors, and gives only records that can be read. */
  readonly storage: ThreadStorage;
  readonly tabs: Tabs;
  readonly close: () => void;
}

export interface PlaceOptions extends StorageOptions {
  /** Where the threads go when there is neither `persist` nor `storage`. */
  readonly memory?: ThreadStorage;
}

const PATIENCE_MS = 30_000;
const MAX_ATTEMPTS = 20;

/** Gives a request to a storage or a directory a time limit, and its failure a code. */
export async function attempt<Result>(request: () => Promise<Result>): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const silence = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error('The storage did not answer in time.')), PATIENCE_MS);
  });
  try {
    return await Promise.race([silence, (async () => request())()]);
  } catch (error) {
    const { code, message } = failureOf(error);
    throw code ? error : Object.assign(storageError('storage-failed', message), { cause: error });
  } finally {
    clearTimeout(timer);
  }
}

function checked(storage: ThreadStorage): ThreadStorage {
  return {
    list: (request) =>
      attempt(async () => {
        const page = await storage.list(request);
        if (!Array.isArray(page?.threads)) throw new TypeError('storage.list must resolve with { threads }.');
        return page;
      }),
    load: (id, known) =>
      attempt(async () => {
        const thread = (await storage.load(id, known)) ?? undefined;
        if (thread !== undefined && thread !== known) assertReadable(id, thread);
        return thread;
      }),
    save: (...request) =>
      attempt(async () => {
        const isStored: unknown = await storage.save(...request);
        if (typeof isStored !== 'boolean') throw new TypeError('storage.save must resolve with true or false.');
        return isStored;
      }),
    remove: (id) => attempt(() => storage.remove(id)),
  };
}

export function openPlace(
  { persist, storage: given, memory }: PlaceOptions,
  backend: StoredBackend,
  isOnServer: boolean,
): Place {
  const storage = typeof given === 'string' ? (given ? createHttpStorage(given) : undefined) : given;
  if (storage && (['list', 'load', 'save', 'remove'] as const).some((name) => typeof storage[name] !== 'function'))
    refuse('invalid', 'Give storage an address, or the functions list, load, save and remove.');
  if (!persist && !storage)
    return { kind: 'memory', storage: memory ?? createMemoryStorage(), tabs: NO_TABS, close: NO_TABS.close };
  // A thread's ID means nothing to another server, while a thread in the page can go on at a new address.
  const name = isOnServer ? `${backend.name} ${serverNameOf(backend)}` : backend.name;
  const tabs = connectTabs(persist);
  const kind = storage ? 'server' : 'browser';
  return {
    persist,
    kind,
    storage: checked(storage ?? createIndexedDbStorage(persist!, name)),
    tabs,
    close: tabs.close,
  };
}

/** Repeats `write` until it is not refused for a newer revision. The pauses differ, so that two writers fall out of step. */
export async function untilAccepted(write: () => Promise<boolean>): Promise<void> {
  for (let count = 0; !(await write()); count++) {
    if (count === MAX_ATTEMPTS) throw storageError('storage-failed', 'The storage refused each revision that it gave.');
    if (count > 1) await new Promise((resolve) => setTimeout(resolve, Math.random() * count * 20));
  }
}

/** Changes what is known about a thread beside its messages. Any tab may do that at any time. */
export function updateRecord(
  { storage }: Place,
  id: string,
  change: (stored: StoredThread | undefined) => Partial<StoredThread> | undefined,
  known?: StoredThread,
): Promise<void> {
  return untilAccepted(async () => {
    known = await storage.load(id, known);
    const changes = change(known);
    return !changes || storage.save(nextRecord(id, known, changes), known?.revision, known);
  });
}
