// Gives a ready-made runtime its `persist` and `storage` options. The code behind them is fetched only when one is set.

import { createLateRuntime } from '../../runtime/adapter/late-runtime.js';
import type { OwnedRuntime } from '../../runtime/adapter/owned-runtime.js';
import type { RuntimeOptions } from '../../runtime/conversation/options.js';
import {
  PAGE_PORT,
  type APPENDED_PORT,
  type AppendedPort,
  type PagePort,
} from '../../runtime/conversation/storage-port.js';
import type { ThreadDirectory } from '../../runtime/threads/storage.js';
import { createThreadRef, recallKey, recallOpenThread, type ThreadRef } from './remembered.js';

/** What storage must know of the backend behind a runtime. */
export interface StoredBackend {
  /** Backends whose records differ have different names, and do not see each other's threads. */
  readonly name: string;
  readonly address?: string;
  /** Which part of the server the threads belong to, if it has several. */
  readonly scope?: string;
  /** For a server that can list its threads. `options` gives a runtime's options as they are now. */
  readonly openDirectory?: (options: () => object) => Promise<ThreadDirectory>;
}

export const BACKEND = Symbol.for('ghost-ui.backend');

/** Marks a runtime that stores its own thread, which a set of threads would store a second time. */
export const IS_STORED = Symbol.for('ghost-ui.is-stored');

export interface StorableRuntime extends OwnedRuntime {
  readonly [IS_STORED]?: true;
  readonly [BACKEND]?: StoredBackend & { readonly options: object };
  readonly [PAGE_PORT]?: PagePort;
  readonly [APPENDED_PORT]?: AppendedPort;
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
  if (!persist && !storage) return Object.freeze({ ...create(options), [BACKEND]: { ...backend, options } });

  const id = options.threadId || (options as { saved?: { threadId?: string } }).saved?.threadId;
  const ref: ThreadRef = id
    ? { id, key: options.key || recallKey(persist, id), origin: 'named' }
    : (recallOpenThread(persist, backend) ?? createThreadRef());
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
  void late.open();
  function dispose(): void {
    late.close();
    runtime.dispose();
  }
  return Object.freeze({ ...runtime, ...late.store, dispose, [IS_STORED]: true });
}
