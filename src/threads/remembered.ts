// The IDs that a page needs before its first paint, which is sooner than IndexedDB can answer. No content is kept here.

import { createId } from '../../runtime/id.js';

/** Names a thread. */
export interface ThreadRef {
  /** The ID that the list and the backend know it by. Until a server has named the thread, it is `key`. */
  readonly id: string;
  /** The ID that the views know it by, which drafts belong to. */
  readonly key: string;
  /** The backend has not heard of it. */
  readonly isNew?: boolean;
  /**
   * Why it is being opened, which decides what a missing record means. One that was `created` just now has none, one that
   * was `picked` must have one, and one that the host has `named`, or that was `remembered`, may begin empty.
   */
  readonly origin: 'created' | 'picked' | 'named' | 'remembered';
}

export type WebStorage = 'localStorage' | 'sessionStorage';

export const notePrefix = (persist: string) => `ghost-threads:${JSON.stringify(persist)}:`;

/** A browser that blocks storage throws as soon as it is touched. Saving a thread reports that. */
export function readNote(persist: string, name: string, where: WebStorage = 'localStorage'): unknown {
  try {
    return JSON.parse(globalThis[where].getItem(notePrefix(persist) + name)!);
  } catch {
    return undefined;
  }
}

export function createThreadRef(id = createId()): ThreadRef {
  return { id, key: id, isNew: true, origin: 'created' };
}

export interface BackendAddress {
  readonly address?: string;
  readonly scope?: string;
}

/** Names a server. A query may hold a token that changes, and so is no part of the name. */
export function serverNameOf({ address = '', scope = '' }: BackendAddress): string {
  return `${address.trim().replace(/\/?([?#].*)?$/s, '')} ${scope}`.trim();
}

export const openNoteName = (server: BackendAddress) => `open:${serverNameOf(server)}`;

/** The thread that was last open in this tab, or else in any tab. */
export function recallOpenThread(persist: string | undefined, server: BackendAddress): ThreadRef | undefined {
  const name = openNoteName(server);
  const inAnyTab = persist && readNote(persist, name);
  const ref = (inAnyTab && (readNote(persist, name, 'sessionStorage') ?? inAnyTab)) as ThreadRef | undefined;
  return typeof ref?.id === 'string' && typeof ref.key === 'string' ? { ...ref, origin: 'remembered' } : undefined;
}

/** A thread that began in this browser keeps the key that it had before a server named it. */
export function recallKey(persist: string | undefined, id: string): string {
  const key = persist && readNote(persist, `key:${id}`);
  return key && typeof key === 'string' ? key : id;
}
