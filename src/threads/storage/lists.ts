// The lists of a record that grow with its thread.

import type { StoredThread } from '../../../runtime/threads/storage.js';

export type ListName = 'messages' | 'facts' | 'texts';
export type Lists = Record<ListName, readonly unknown[]>;

export const LISTS: readonly ListName[] = ['messages', 'facts', 'texts'];

export function listsOf({ saved, texts }: StoredThread): Lists {
  return { messages: saved?.messages ?? [], facts: saved?.facts ?? [], texts };
}

export function withLists(thread: StoredThread, { messages, facts, texts }: Lists): StoredThread {
  const { saved } = thread;
  return {
    ...thread,
    texts,
    ...(saved && { saved: { ...saved, messages, ...(saved.facts && { facts }) } }),
  } as StoredThread;
}

export function mapLists<Result>(thread: StoredThread, map: (items: readonly unknown[], name: ListName) => Result) {
  const lists = listsOf(thread);
  return Object.fromEntries(LISTS.map((name) => [name, map(lists[name], name)])) as Record<ListName, Result>;
}
