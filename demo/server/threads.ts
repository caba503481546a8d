import type { UIMessage } from 'ai';

/** What the page's `save()` returned. The server reads only its messages, for a title. */
export interface SavedThread {
  messages: UIMessage[];
}

interface Thread {
  title: string;
  updatedAt: string;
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
    load: (id: string) => threads.get(id)?.saved ?? null,
    remove: (id: string) => threads.delete(id),
    rename(id: string, title: string) {
      const thread = threads.get(id);
      if (thread) thread.title = String(title);
    },
    save(id: string, saved: SavedThread) {
      const title = threads.get(id)?.title ?? titleOf(saved.messages);
      // The list is in the order of insertion, so this moves the thread to its top.
      threads.delete(id);
      threads.set(id, { title, updatedAt: new Date().toISOString(), saved });
    },
  };
}
