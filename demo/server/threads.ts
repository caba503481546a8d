import type { UIMessage } from 'ai';

interface Thread {
  title: string;
  updatedAt: string;
  messages: UIMessage[];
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
    messagesOf: (id: string) => threads.get(id)?.messages ?? [],
    remove: (id: string) => threads.delete(id),
    rename(id: string, title: string) {
      const thread = threads.get(id);
      if (thread) thread.title = String(title);
    },
    /** Records a request, and returns the function that records its outcome unless a newer request has come. */
    begin(id: string, messages: UIMessage[]) {
      const thread = {
        title: threads.get(id)?.title ?? titleOf(messages),
        updatedAt: new Date().toISOString(),
        messages,
      };
      threads.delete(id);
      threads.set(id, thread);
      return (finished: UIMessage[]) => void (thread.messages = finished);
    },
  };
}
