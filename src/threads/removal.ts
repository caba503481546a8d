// Deletes a thread from every place that knows it: its server, its record, its runtime, the list and its draft.

import { forgetViewState } from '../../elements/shared/stored/records.js';
import type { CommandsHost } from './commands.js';
import type { LiveThread } from './live-threads.js';
import { writeNote } from './notes.js';
import { readNote, recallKey } from './remembered.js';

interface RemovalHost extends CommandsHost {
  /** A server keeps the messages. */
  readonly isOnServer: boolean;
  readonly discard: (live: LiveThread) => void;
}

/** Resolves if the thing is gone. A request that fails may have lost only its answer. */
async function removeFrom(remove: () => Promise<void>, find: () => Promise<unknown>): Promise<void> {
  try {
    await remove();
  } catch (error) {
    if (await find().catch(() => true)) throw error;
  }
}

export function createRemoval({ place, listing, list, find, changed, discard, isOnServer }: RemovalHost) {
  const { persist, storage, tabs } = place;
  /** A server that cannot list still has the threads that were deleted here, and Back must not bring them into the list. */
  const removed = new Set<string>();

  async function removeStored(id: string): Promise<void> {
    const session = find(id)?.session;
    // A first save that is still on its way would bring the thread back.
    await session?.save();
    if (listing)
      await removeFrom(
        () => listing.remove(id),
        () => listing.get(id),
      );
    await removeFrom(
      () => storage.remove(id),
      () => storage.load(id),
    ).catch((error: unknown) => {
      // A storage that fails has nothing of a thread that it never took.
      if (!listing && !session?.wasNeverStored()) throw error;
    });
  }

  async function remove(id: string): Promise<void> {
    const key = find(id)?.session.ref().key ?? recallKey(persist, id);
    await removeStored(id);
    if (isOnServer) removed.add(id);
    if (persist) for (const name of [`key:${id}`, `id:${key}`]) writeNote(persist, name, undefined);
    if (isOnServer && !listing) {
      if (persist) writeNote(persist, `removed:${id}`, true);
      const controller = find(id)?.session.runtime.getSnapshot().controller;
      // There may be no run to stop.
      await controller?.stop().catch(() => {});
    }
    // The reader may have opened the thread while the storage was at work.
    const live = find(id);
    if (live) discard(live);
    list.drop(id);
    tabs.tell({ type: 'removed', id });
    tabs.tell({ type: 'changed', id, listed: true, running: false });
    changed();
    // The thread is gone, whatever becomes of its draft.
    if (persist) await forgetViewState(persist, key).catch(() => {});
  }

  const wasRemoved = (id: string) => removed.has(id) || !!(persist && readNote(persist, `removed:${id}`));

  return { remove, wasRemoved };
}
