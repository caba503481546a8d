// A tag's `threads` is there from the start, and is one object for the tag's life. The set behind it is fetched on first use.

import { errorOf } from '../../../runtime/adapter/failure.js';
import { createLateRuntime } from '../../../runtime/adapter/late-runtime.js';
import { createEmitter } from '../../../runtime/emitter.js';
import { refuse } from '../../../runtime/error.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import type { Threads, ThreadsSnapshot } from '../../../runtime/threads/model.js';
import { createThreadRef, recallKey, type ThreadRef } from '../../threads/remembered.js';

interface LateThreadsHost {
  readonly persist: () => string | undefined;
  /** The thread on screen while there is no set. There is none before the tag's first update. */
  readonly current: () => { readonly id: string; readonly store: ChatRuntimeStore } | undefined;
  readonly leaveFor: (ref: ThreadRef) => void;
  /** Resolves with the set, or with nothing if it cannot be had. */
  readonly load: () => Promise<Threads | undefined>;
}

const NOT_LOADED: ChatFailure = { code: 'network', message: 'The code for the list of threads could not be loaded.' };
const SUPPORTS = { search: true, rename: true, pin: true, remove: true, rate: true };

/** What a tag that is not in a page has for a thread. */
function noThread() {
  const load = () => refuse('unavailable', 'The connection tag is not in the page yet.');
  const identity = { threadId: 'none', revision: 0 };
  return { id: identity.threadId, store: createLateRuntime({ identity, expectsHistory: true, load }).store };
}

export function createLateThreads(host: LateThreadsHost) {
  const changes = createEmitter();
  let set: Threads | undefined;
  let isNeeded = false;
  let error: ChatFailure | undefined;
  let waiting: ThreadsSnapshot | undefined;
  let unsubscribe: (() => void) | undefined;

  function changed(): void {
    waiting = undefined;
    changes.emit();
  }

  async function load(): Promise<Threads> {
    isNeeded = true;
    const loaded = set ?? (await host.load());
    if (loaded) return loaded;
    error = NOT_LOADED;
    changed();
    throw errorOf(error);
  }

  /** The list shows a failure. */
  const prepare = () => void load().catch(() => {});

  function getSnapshot(): ThreadsSnapshot {
    if (set) return set.getSnapshot();
    return (waiting ??= {
      list: { items: [], query: '', loading: !error, hasMore: false, error },
      open: { ...(host.current() ?? noThread()), loading: !error, ratings: new Map() },
      supports: SUPPORTS,
    });
  }

  const threads: Threads = Object.freeze({
    get persist() {
      return host.persist();
    },
    getSnapshot,
    getServerSnapshot: getSnapshot,
    subscribe(listener) {
      if (set) unsubscribe ??= set.subscribe(changed);
      prepare();
      return changes.subscribe(listener);
    },
    newThread(id) {
      if (set) return set.newThread(id);
      prepare();
      host.leaveFor({ ...createThreadRef(id), ...(id && { origin: 'remembered' }) });
    },
    async open(id) {
      if (set) return set.open(id);
      isNeeded = true;
      if (id !== host.current()?.id) host.leaveFor({ id, key: recallKey(host.persist(), id), origin: 'picked' });
      const loaded = await load();
      // Another thread may have been picked meanwhile.
      if (loaded.getSnapshot().open.id === id) await loaded.open(id);
    },
    search: async (query) => (await load()).search(query),
    loadMore: async () => (await load()).loadMore(),
    rename: async (id, title) => (await load()).rename(id, title),
    pin: async (id, pinned) => (await load()).pin(id, pinned),
    remove: async (id) => (await load()).remove(id),
    readMessages: async (id) => (await load()).readMessages(id),
    locate: async (key) => (await load()).locate(key),
    rate: async (id, messageId, rating) => (await load()).rate(id, messageId, rating),
  } satisfies Threads);

  return {
    threads,
    isNeeded: () => isNeeded,
    /** The tag has a set now, or has none while it starts a new client. */
    follow(next: Threads | undefined): void {
      unsubscribe?.();
      set = next;
      error = undefined;
      unsubscribe = isNeeded ? next?.subscribe(changed) : undefined;
      changed();
    },
  };
}
