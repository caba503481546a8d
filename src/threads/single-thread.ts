// The `persist` and `storage` options of one runtime, which has one thread for all its life.

import type { OwnedRuntime } from '../../runtime/adapter/owned-runtime.js';
import { SAVED_VERSION } from '../../runtime/conversation/saved.js';
import { PAGE_PORT } from '../../runtime/conversation/storage-port.js';
import { createEmitter } from '../../runtime/emitter.js';
import type { StorageOptions } from '../../runtime/threads/storage.js';
import { isUnreadable } from './errors.js';
import { rememberKey, rememberOpenThread } from './notes.js';
import type { ThreadRef } from './remembered.js';
import { createSession, type Session } from './session/session.js';
import { openPlace } from './storage/place.js';
import type { StorableRuntime, StoredBackend } from './with-storage.js';

interface SingleThread extends StorageOptions {
  readonly runtime: StorableRuntime;
  readonly ref: ThreadRef;
  readonly backend: StoredBackend;
}

export function storeSingleThread({ runtime, ref, backend, persist, storage }: SingleThread): OwnedRuntime {
  const page = runtime[PAGE_PORT];
  const place = openPlace({ persist, storage }, backend, !page);
  const changes = createEmitter();
  let isDisposed = false;
  let session: Session;

  function remember(): void {
    const isLost = isUnreadable(session.loadError());
    rememberKey(persist, session.ref());
    // A thread that cannot be opened must not be the first thing that each later visit meets.
    rememberOpenThread(persist, backend, isLost ? undefined : session.ref());
  }

  /** The thread was deleted in another tab. One that lives in the page goes on empty. */
  async function startAgain(): Promise<void> {
    rememberOpenThread(persist, backend, undefined);
    if (!page) return;
    // There may be no run to stop.
    await runtime
      .getSnapshot()
      .controller.stop()
      .catch(() => {});
    if (isDisposed) return;
    page.replace({ saved: { version: SAVED_VERSION, threadId: page.threadId, messages: [] } }, false);
    start({ ...ref, origin: 'named' });
    changes.emit();
  }

  function start(opened: ThreadRef): void {
    session = createSession({
      runtime,
      ref: opened,
      place,
      isOpen: () => true,
      onNamed: remember,
      onGone: () => void startAgain(),
    });
    session.store.subscribe(changes.emit);
    remember();
    session.loaded().catch(remember);
  }

  start(ref);
  return {
    getSnapshot: () => session.store.getSnapshot(),
    subscribe: changes.subscribe,
    dispose() {
      isDisposed = true;
      void session.close().finally(place.close);
    },
  };
}
