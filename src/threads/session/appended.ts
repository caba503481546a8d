// Keeps in a thread's record the appended messages that its server has no place for.

import type { AppendedPort, PlacedMessage } from '../../../runtime/conversation/storage-port.js';
import { deepEqual } from '../../../runtime/equal.js';
import type { StoredThread } from '../../../runtime/threads/storage.js';

/**
 * Two tabs may be given the same message at different places. So a tab stores a message again only if it stored it
 * first and has moved it since, or each would go on correcting the other.
 */
export function createStoredAppended(port: AppendedPort) {
  /** What this page has stored, by message ID. */
  const written = new Map<string, PlacedMessage>();
  let takenIn: StoredThread['appended'];

  return {
    takeIn({ appended }: StoredThread): void {
      if (!appended || appended === takenIn) return;
      takenIn = appended;
      port.restore(appended, (id) => written.has(id));
    },
    /** The list to store over `record`, and the function to call once it is. There is none if nothing has changed. */
    read(record: StoredThread | undefined) {
      const all = new Map(record?.appended?.map((placed) => [placed.message.id, placed]));
      const changed = port.capture().filter(({ message: { id }, after }) => {
        return written.has(id) ? !deepEqual(written.get(id)!.after, after) : !all.has(id);
      });
      if (!changed.length) return undefined;
      for (const placed of changed) all.set(placed.message.id, placed);
      const appended = [...all.values()];
      return {
        appended,
        onStored(): void {
          takenIn = appended;
          for (const placed of changed) written.set(placed.message.id, placed);
        },
      };
    },
  };
}

export type StoredAppended = ReturnType<typeof createStoredAppended>;
