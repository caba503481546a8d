// Gives a ready-made runtime its `persist` and `storage` options. The code behind them is fetched only when one is set.

import { createLateRuntime } from '../../runtime/adapter/late-runtime.js';
import type { OwnedRuntime } from '../../runtime/adapter/owned-runtime.js';
import type { RuntimeOptions } from '../../runtime/conversation/options.js';
import { PAGE_PORT, type PagePort } from '../../runtime/conversation/storage-port.js';
import type { ThreadDirectory } from '../../runtime/threads/storage.js';
import { createThreadRef, recallKey, recallOpenThread, type ThreadRef } from './remembered.js';

/** What storage must know of the backend behind a runtime. */
export interface StoredBackend {
  /** Backends whose records differ have different names, and do not see each other's threads. */
  readonly name: string;
  /** The address of the backend, with whatever else decides which threads a server has. */
  readonly address?: string;
  /** For a server that can list its threads. */
  readonly openDirectory?: () => Promise<ThreadDirectory>;
}

export const BACKEND = Symbol.for('ghost-ui.backend');

export interface StorableRuntime extends OwnedRuntime {
  readonly [BACKEND]?: StoredBackend;
  readonly [PAGE_PORT]?: PagePort;
  readonly getThreadId?: () => string | undefined;
}

/** The options that make a runtime serve this thread. */
export function threadOptionsOf({ id, key, isNew }: ThreadRef) {
  return { key, threadId: isNew ? undefined : id, newThreadId: id };
}

/** Creates a runtime, and stores its thread if the options ask for that. */
export function withStorage<Options extends RuntimeOptions<never>, Runtime extends OwnedRuntime>(
  backend: StoredBackend,
  options: Options,
  create: (options: Options) => Runtime,
): Runtime {
  const { persist, storage } = options;
  if (!persist && !storage) return Object.freeze({ ...create(options), [BACKEND]: backend });

  const id = options.threadId || (options as { saved?: { threadId?: string } }).saved?.threadId;
  const ref: ThreadRef = id
    ? { id, key: options.key || recallKey(persist, id), origin: 'named' }
    : (recallOpenThread(persist, backend.address) ?? createThreadRef());
  const runtime: Runtime & StorableRuntime = create({ ...options, ...threadOptionsOf(ref) });
  runtime[PAGE_PORT]?.setLoading(true);
  const late = createLateRuntime({
    identity: runtime.getSnapshot().identity,
    expectsHistory: ref.origin !== 'created',
    async load() {
      const { storeSingleThread } = await import('./single-thread.js');
      return () => storeSingleThread({ runtime, ref, backend, persist, storage });
    },
  });
  late.open();
  function dispose(): void {
    late.close();
    runtime.dispose();
  }
  // The port is left out, so that a set of threads does not store this one a second time.
  return Object.freeze({ ...runtime, ...late.store, dispose, [PAGE_PORT]: undefined, [BACKEND]: undefined });
}
