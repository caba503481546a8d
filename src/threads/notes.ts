// Writes what `remembered.ts` reads.

import { notePrefix, openNoteName, type BackendAddress, type ThreadRef, type WebStorage } from './remembered.js';

const BOTH: readonly WebStorage[] = ['localStorage', 'sessionStorage'];

function withStorage(where: WebStorage, use: (storage: Storage) => void): void {
  try {
    use(globalThis[where]);
  } catch {
    // A page without its notes starts in a new thread, and loses nothing.
  }
}

/** `undefined` removes the note. */
export function writeNote(persist: string, name: string, value: unknown, where: WebStorage = 'localStorage'): void {
  const key = notePrefix(persist) + name;
  withStorage(where, (storage) =>
    value === undefined ? storage.removeItem(key) : storage.setItem(key, JSON.stringify(value)),
  );
}

export function rememberOpenThread(persist: string | undefined, server: BackendAddress, ref?: ThreadRef): void {
  if (!persist) return;
  const note = ref && { id: ref.id, key: ref.key, isNew: ref.isNew };
  for (const where of BOTH) writeNote(persist, openNoteName(server), note, where);
}

export function rememberKey(persist: string | undefined, { id, key }: ThreadRef): void {
  if (!persist || id === key) return;
  writeNote(persist, `key:${id}`, key);
  writeNote(persist, `id:${key}`, id);
}

export function clearNotes(persist: string): void {
  for (const where of BOTH) {
    withStorage(where, (storage) => {
      for (const key of Object.keys(storage)) if (key.startsWith(notePrefix(persist))) storage.removeItem(key);
    });
  }
}
