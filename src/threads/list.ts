// The pages of the list that have been loaded, with the changes that this page has made since.

import { failureOf } from '../../runtime/adapter/failure.js';
import { shareList } from '../../runtime/adapter/share.js';
import { reuse } from '../../runtime/equal.js';
import type { ChatFailure } from '../../runtime/model/commands.js';
import type { ThreadList, ThreadSummary } from '../../runtime/threads/model.js';
import type { ListPage, ListRequest, ThreadEntry } from '../../runtime/threads/storage.js';
import { entryOf, inListOrder } from './storage/search.js';

const PAGE_SIZE = 50;

interface ListHost {
  readonly fetchPage: (request: ListRequest) => Promise<ListPage>;
  /** The rows of the threads that have a runtime, which knows them better than any page. */
  readonly liveRows: () => readonly ThreadSummary[];
  readonly isRunningElsewhere: (id: string) => boolean;
  readonly changed: () => void;
}

export function createList({ fetchPage, liveRows, isRunningElsewhere, changed }: ListHost) {
  let entries = new Map<string, ThreadEntry>();
  /** The last entry of the loaded pages, if there are more. A thread that sorts after it belongs to a later page. */
  let end: { readonly cursor: string; readonly entry?: ThreadEntry } | undefined;
  let query = '';
  let hasLoaded = false;
  let error: ChatFailure | undefined;
  /** The request under way, with the changes made meanwhile, which its answer may not have. */
  let request: { readonly isQuiet: boolean; readonly changes: (() => void)[]; done?: Promise<void> } | undefined;
  let last: ThreadList | undefined;

  function change(apply: () => void): void {
    apply();
    request?.changes.push(apply);
  }

  /** Reads at least `count` threads from `cursor` on. A later request replaces an earlier one. */
  function fetchPages(cursor: string | undefined, count: number, isQuiet = false): Promise<void> {
    const own: NonNullable<typeof request> = (request = { isQuiet, changes: [] });
    const words = query.trim() || undefined;

    async function read(): Promise<void> {
      const found: ThreadEntry[] = [];
      let next = cursor;
      do {
        const page = await fetchPage({ limit: Math.max(PAGE_SIZE, count - found.length), cursor: next, query: words });
        if (request !== own) return;
        const listed = page.threads.filter((entry) => typeof entry?.id === 'string' && entry.updatedAt > 0);
        for (const entry of listed) found.push({ ...entryOf(entry), excerpt: entry.excerpt });
        next = page.cursor === next ? undefined : page.cursor;
      } while (next && found.length < count);
      entries = new Map([...(cursor ? entries : []), ...found.map((entry) => [entry.id, entry] as const)]);
      end = next ? { cursor: next, entry: found.at(-1) } : undefined;
      hasLoaded = true;
      error = undefined;
      for (const apply of own.changes) apply();
    }

    own.done = read()
      .catch((thrown: unknown) => {
        if (request !== own) return;
        if (!isQuiet) error = failureOf(thrown);
        throw thrown;
      })
      .finally(() => {
        if (request === own) request = undefined;
        changed();
      });
    if (!isQuiet) error = undefined;
    changed();
    return own.done;
  }

  function rows(): ThreadSummary[] {
    const all = new Map<string, ThreadSummary>(entries);
    for (const row of liveRows()) {
      const isOnLaterPage = end?.entry && inListOrder(row, end.entry) > 0;
      if (entries.has(row.id)) all.set(row.id, { ...row, excerpt: entries.get(row.id)!.excerpt });
      else if (!query.trim() && !isOnLaterPage) all.set(row.id, row);
    }
    const before = new Map(last?.items.map((row) => [row.id, row]));
    return [...all.values()]
      .map((row): ThreadSummary => (isRunningElsewhere(row.id) ? { ...row, activity: 'running' } : row))
      .map((row) => reuse(before.get(row.id), row))
      .sort(inListOrder);
  }

  function loadMore(): Promise<void> {
    if (request && !request.isQuiet) return request.done!;
    if (!hasLoaded) return fetchPages(undefined, 1);
    return end ? fetchPages(end.cursor, 1) : Promise.resolve();
  }

  return {
    read(): ThreadList {
      const loading = request ? !request.isQuiet : !hasLoaded && !error;
      return (last = reuse(last, { items: shareList(last?.items, rows()), query, loading, hasMore: !!end, error }));
    },
    get: (id: string) => entries.get(id),
    /** Takes the news of a thread. One that the loaded pages lack joins them, unless they are the results of a search. */
    put: (entry: ThreadEntry) =>
      change(() => {
        const isListed = entry.updatedAt > 0 && (entries.has(entry.id) || !query.trim());
        if (isListed && !(end?.entry && inListOrder(entry, end.entry) > 0 && !entries.has(entry.id)))
          entries.set(entry.id, { ...entries.get(entry.id), ...entry, activity: entry.activity });
        else entries.delete(entry.id);
      }),
    drop: (id: string) => change(() => entries.delete(id)),
    loadMore,
    /** Loads the first page, unless that has been asked for. Its failure shows in the list. */
    start: () => void (hasLoaded || request || loadMore().catch(() => {})),
    search(next: string): Promise<void> {
      query = next;
      end = undefined;
      hasLoaded = false;
      return fetchPages(undefined, 1).catch((thrown: unknown) => {
        // The rows on show answer another query.
        if (query === next) entries = new Map();
        changed();
        throw thrown;
      });
    },
    /** Reads the loaded pages again. If that fails, they stay as they are. */
    async refresh(): Promise<void> {
      if (request && !request.isQuiet) await request.done!.catch(() => {});
      if ((hasLoaded || error) && request?.isQuiet !== false)
        await fetchPages(undefined, entries.size, true).catch(() => {});
    },
  };
}
