import { database, startingWith, type Place, type ViewRecord } from './database.js';
import { leftChanges, takeEarlyDrafts, type Change } from './journal.js';
import { launcherItem } from './launcher-item.js';
import { onNews, tellAllTabs } from './news.js';

/** The name under which a composer keeps its unsent message. */
export const DRAFT = 'draft';

let lastTask: Promise<unknown> = Promise.resolve();

/** Runs this page's reads and writes one after another, so that each sees all that were asked for before it. */
export function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = lastTask.then(task);
  lastTask = result.catch(() => {});
  return result;
}

/** Applies a change, and deletes the files that only the replaced records held. */
export async function applyChange({ record, ...change }: Change): Promise<void> {
  const { key, threadId, name, replaces } = change;
  const transaction = (await database()).transaction(['records', 'files'], 'readwrite');
  const records = transaction.objectStore('records');
  const write = async () => {
    const unused = new Set<string>();
    for (const id of replaces) {
      for (const fileId of (await records.get([key, threadId, name, id]))?.fileIds ?? []) unused.add(fileId);
      await records.delete([key, threadId, name, id]);
    }
    if (record) await records.put(record);
    for (const fileId of record?.fileIds ?? []) unused.delete(fileId);
    const others = unused.size ? await records.getAll(startingWith(key, threadId)) : [];
    for (const fileId of others.flatMap(({ fileIds }) => fileIds)) unused.delete(fileId);
    for (const fileId of unused) await transaction.objectStore('files').delete([key, threadId, fileId]);
  };
  await Promise.all([write(), transaction.done]);
  tellAllTabs({ type: 'change', ...change, recordId: record?.id });
}

async function applyLeftChanges(key: string): Promise<void> {
  for (const [change, remove] of leftChanges(key)) {
    await applyChange(change);
    remove();
  }
}

/** The records of a place, newest first. */
export async function readRecords({ key, threadId, name }: Place): Promise<ViewRecord[]> {
  await applyLeftChanges(key);
  const records = await (await database()).getAll('records', startingWith(key, threadId, name));
  return records.sort((first, second) => second.savedAt - first.savedAt);
}

/** Stores a file, unless it is there already. */
export async function writeFile({ key, threadId }: Place, id: string, file: File): Promise<void> {
  if (await (await database()).getKey('files', [key, threadId, id])) return;
  const { name, type, lastModified } = file;
  const bytes = await file.arrayBuffer();
  await (await database()).put('files', { key, threadId, id, name, type, lastModified, bytes });
}

export async function readFiles({ key, threadId, fileIds }: ViewRecord): Promise<Map<string, File>> {
  const files = new Map<string, File>();
  for (const id of Array.isArray(fileIds) ? (fileIds as string[]) : []) {
    const stored = await (await database()).get('files', [key, threadId, id]);
    if (stored) files.set(id, new File([stored.bytes], stored.name, stored));
  }
  return files;
}

function clear(key: string, threadId?: string): Promise<void> {
  // The news goes first, so that no view saves again what it still shows.
  tellAllTabs({ type: 'clear', key, threadId });
  for (const [change, remove] of leftChanges(key)) if ((threadId ?? change.threadId) === change.threadId) remove();
  if (threadId === undefined) takeEarlyDrafts(key);
  return inTurn(async () => {
    if (threadId === undefined) localStorage.removeItem(launcherItem(key));
    const range = threadId === undefined ? startingWith(key) : startingWith(key, threadId);
    const transaction = (await database()).transaction(['records', 'files'], 'readwrite');
    const deletions = (['records', 'files'] as const).map((store) => transaction.objectStore(store).delete(range));
    await Promise.all([...deletions, transaction.done]);
    tellAllTabs({ type: 'change', key, threadId: threadId ?? '', name: DRAFT, replaces: [] });
  });
}

/** Deletes all of the view's state under a key, and empties it in every tab that shows it. */
export const clearViewState = (key: string): Promise<void> => clear(key);

/** Deletes the view's state of one thread, and empties it in every tab that shows it. */
export const forgetViewState = (key: string, threadId: string): Promise<void> => clear(key, threadId);

/** Tells `listener` which threads hold a draft: once that is known, and when it changes in any tab. Returns the function that stops it. */
export function watchDrafts(key: string, listener: (threadIds: ReadonlySet<string>) => void): () => void {
  let known: ReadonlySet<string> | undefined;
  let isStopped = false;

  async function read(): Promise<void> {
    await applyLeftChanges(key);
    const places = await (await database()).getAllKeysFromIndex('records', 'byName', [key, DRAFT]);
    const threadIds = new Set(places.map(([, threadId]) => threadId!));
    if (isStopped || (known?.size === threadIds.size && [...known].every((id) => threadIds.has(id)))) return;
    listener((known = threadIds));
  }

  // A store that cannot be read holds no draft to mark. The composer reports the failure.
  const refresh = () => void inTurn(read).catch(() => {});
  const unsubscribe = onNews((news) => {
    if (news.type !== 'change' || news.key !== key || news.name !== DRAFT) return;
    if (!news.recordId || !known?.has(news.threadId)) refresh();
  });
  refresh();
  return () => {
    isStopped = true;
    unsubscribe();
  };
}
