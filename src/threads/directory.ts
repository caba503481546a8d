// A server that lists its own threads stays the truth about them. Only pins, ratings and unread marks are kept beside it.

import type { ListPage, ListRequest, ThreadDirectory, ThreadEntry } from '../../runtime/threads/storage.js';
import { attempt, type Place } from './storage/place.js';

const PINNED_PAGE = 50;

export function createListing(openDirectory: () => Promise<ThreadDirectory>, { storage }: Place) {
  let opened: ThreadDirectory | undefined;
  const use = <Result>(request: (directory: ThreadDirectory) => Promise<Result>) =>
    attempt(async () => request((opened ??= await openDirectory())));
  const get = (id: string) => use((directory) => directory.get(id));

  /** The server's entry with this browser's marks. A storage that fails costs only the marks. */
  async function withMarks(entry: ThreadEntry): Promise<ThreadEntry> {
    const own = await storage.load(entry.id).catch(() => undefined);
    return {
      ...entry,
      title: entry.title || (own?.title ?? ''),
      pinned: !!own?.pinned,
      activity: entry.activity ?? own?.activity,
    };
  }

  /** The pinned threads come first, wherever they are in the server's order. */
  async function pinned(): Promise<ThreadEntry[]> {
    const ids: string[] = [];
    let cursor: string | undefined;
    do {
      const page: ListPage = await storage.list({ limit: PINNED_PAGE, cursor }).catch(() => ({ threads: [] }));
      ids.push(...page.threads.flatMap((entry) => (entry.pinned ? entry.id : [])));
      cursor = page.threads.at(-1)?.pinned ? page.cursor : undefined;
    } while (cursor);
    return (await Promise.all(ids.map(get))).flatMap((entry) => entry ?? []);
  }

  return {
    get,
    async list(request: ListRequest): Promise<ListPage> {
      const isFirst = !request.cursor && !request.query;
      const [first, page] = await Promise.all([isFirst ? pinned() : [], use((directory) => directory.list(request))]);
      const entries = new Map([...first, ...page.threads].map((entry) => [entry.id, entry]));
      return { threads: await Promise.all([...entries.values()].map(withMarks)), cursor: page.cursor };
    },
    rename: (id: string, title: string) => use((directory) => directory.rename(id, title)),
    remove: (id: string) => use((directory) => directory.remove(id)),
  };
}

export type Listing = ReturnType<typeof createListing>;
