import type { StoredThread, ThreadStorage } from '../../../runtime/threads/storage.js';
import { entryOf, findIn, pageOf } from './search.js';

/** Keeps threads for as long as the page lives. */
export function createMemoryStorage(): ThreadStorage {
  const threads = new Map<string, StoredThread>();
  return {
    list(request) {
      const { query = '' } = request;
      const found = [...threads.values()].flatMap((thread) => findIn(query, entryOf(thread), thread.texts) ?? []);
      return Promise.resolve(pageOf(found, request));
    },
    load: (id) => Promise.resolve(threads.get(id)),
    save(thread, replaces) {
      const isCurrent = threads.get(thread.id)?.revision === replaces;
      if (isCurrent) threads.set(thread.id, thread);
      return Promise.resolve(isCurrent);
    },
    remove: (id) => Promise.resolve(void threads.delete(id)),
  };
}
