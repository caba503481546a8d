// One page at a time runs a thread. It claims the thread by a save, which only one of two pages can win.

import { errorOf, toError } from '../../../runtime/adapter/failure.js';
import { refuse, settledError } from '../../../runtime/error.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { Content } from './content.js';
import type { Presence } from './presence.js';
import type { createSync } from './sync.js';

/** How long a command waits for a slow storage. What it then writes is merged with any other page's turns. */
const PATIENCE_MS = 3000;

interface ClaimsHost {
  readonly sync: ReturnType<typeof createSync>;
  readonly presence: Presence;
  readonly content?: Content;
  readonly signal: AbortSignal;
  /** Other pages can reach the thread. */
  readonly isShared: boolean;
  readonly flush: () => Promise<void>;
  readonly release: () => void;
  /** Calls the listener after each exchange with the storage. */
  readonly subscribe: (listener: () => void) => () => void;
  readonly isLoading: () => boolean;
  readonly loadError: () => ChatFailure | undefined;
}

function refuseChanged(): never {
  refuse('stale', 'The thread has changed in another tab. Use the latest snapshot.');
}

export function createClaims(host: ClaimsHost) {
  const { sync, presence, content } = host;
  let commands = 0;

  /** Resolves once `holds` is true. It rejects when the session ends, or `request` aborts. */
  function until(holds: () => unknown, request?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      function look(): void {
        try {
          request?.throwIfAborted();
          if (host.signal.aborted) refuse('stale', 'The thread has been closed. Use the latest snapshot.');
          if (!holds()) return;
          resolve();
        } catch (error) {
          reject(toError(error));
        }
        unsubscribe();
        request?.removeEventListener('abort', look);
      }
      const unsubscribe = host.subscribe(look);
      request?.addEventListener('abort', look);
      look();
    });
  }

  /** A chat goes on when its storage fails or hangs, and the snapshot tells of that. */
  function tryToSave(request?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, PATIENCE_MS);
      const end = () => resolve(clearTimeout(timer));
      request?.addEventListener('abort', end);
      host.flush().then(end, end);
    });
  }

  /** A send, which has a `request`, waits for another page's run to end. Any other command was about what the reader saw. */
  async function withClaim(command: () => Promise<void>, request?: AbortSignal): Promise<void> {
    const takenIn = content?.takenIn();
    await until(() => !host.isLoading() || host.loadError(), request);
    commands++;
    try {
      if (host.isShared && !host.loadError()) await tryToSave(request);
      const isOvertaken = () => !request && (content?.takenIn() !== takenIn || content?.isWatching());
      await until(
        () => host.loadError() ?? (isOvertaken() || !(presence.isHeldElsewhere() || content?.isWatching())),
        request,
      );
      if (host.loadError()) throw errorOf(host.loadError()!);
      if (isOvertaken()) refuseChanged();
      await command();
    } finally {
      commands--;
      if (!host.signal.aborted) host.release();
    }
  }

  /** Waits until what the runtime has now is stored, if that can be done. It rejects if `request` aborts first. */
  async function untilStored(request: AbortSignal): Promise<void> {
    if (host.isShared) await tryToSave(request);
    request.throwIfAborted();
  }

  /** Stores that a decision is being sent, or a tool run, before it is. It rejects if another page may do the same. */
  async function guard(): Promise<void> {
    try {
      await host.flush();
    } catch (error) {
      if (sync.storedAsks()) throw error;
      return;
    }
    if (host.signal.aborted || !presence.isMine() || content!.isBehind(sync.record())) throw settledError();
  }

  return { withClaim, untilStored, guard, until, isWanted: () => commands > 0 };
}
