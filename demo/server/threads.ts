import type { UIMessage } from 'ai';

/** What the page's `save()` returned. The server reads only its messages, for a title. */
interface SavedThread {
  messages: UIMessage[];
}

/** A thread that has never been saved is at revision 0. */
export interface StoredThread {
  revision: number;
  saved?: SavedThread;
}

interface Thread {
  title: string;
  updatedAt: string;
  revision: number;
  saved: SavedThread;
}

function titleOf([first]: UIMessage[]): string {
  const part = first?.parts.find((part) => part.type === 'text');
  return part?.text.trim().slice(0, 80) || 'Files';
}

/** The conversations, kept in memory until the server stops. */
export function createThreads() {
  const threads = new Map<string, Thread>();
  return {
    list: () => [...threads].map(([id, { title, updatedAt }]) => ({ id, title, updatedAt })).reverse(),
    load: (id: string): StoredThread => ({ revision: threads.get(id)?.revision ?? 0, saved: threads.get(id)?.saved }),
    remove: (id: string) => threads.delete(id),
    rename(id: string, title: string) {
      const thread = threads.get(id);
      if (thread) thread.title = String(title);
    },
    /** Replaces the revision that the page names. Returns `false` if another tab has replaced or deleted that one. */
    save(id: string, { revision, saved }: Required<StoredThread>): boolean {
      if (revision !== (threads.get(id)?.revision ?? 0)) return false;
      const title = threads.get(id)?.title ?? titleOf(saved.messages);
      // The list is in the order of insertion, so this moves the thread to its top.
      threads.delete(id);
      threads.set(id, { title, updatedAt: new Date().toISOString(), revision: revision + 1, saved });
      return true;
    },
  };
}
