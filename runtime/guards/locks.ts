import { refuse } from '../error.js';
import type { ChatMessage } from '../model/message.js';

/** Tells whether the source still shows the request that a lock protects as pending. */
export type StillPending = (messages: readonly ChatMessage[]) => boolean;

export interface Locks {
  assertFree(key: string): void;
  /**
   * Dispatches at once and holds `key` until the command settles. With `stillPending`, success is not
   * enough: the lock holds until the source acknowledges the request.
   */
  run(key: string, dispatch: () => unknown, stillPending?: StillPending): Promise<void>;
  releaseAcknowledged(messages: readonly ChatMessage[]): void;
}

export function createLocks(): Locks {
  const held = new Map<string, { stillPending?: StillPending }>();
  return {
    assertFree(key) {
      if (held.has(key)) refuse('duplicate', 'This command is already pending. Wait for it to finish.');
    },
    async run(key, dispatch, stillPending) {
      const lock = { stillPending };
      // The key may belong to a newer command by the time this one settles.
      const release = () => held.get(key) === lock && held.delete(key);
      held.set(key, lock);
      try {
        await dispatch();
      } catch (error) {
        release();
        throw error;
      }
      if (!stillPending) release();
    },
    releaseAcknowledged(messages) {
      for (const [key, { stillPending }] of held) if (stillPending?.(messages) === false) held.delete(key);
    },
  };
}
