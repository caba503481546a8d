// Joins a connection tag to its set of threads. It is fetched when the tag stores threads, or something lists them.

import type { OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import type { ThreadStorage } from '../../../runtime/threads/storage.js';
import { createMemoryStorage } from '../../threads/storage/memory.js';
import { createThreadSet, type ThreadSet, type TitleSource } from '../../threads/thread-set.js';
import { createTagStorage, type StoringTag } from './tag-storage.js';
import { placeKeyOf, refOf, type VisitedThread, type Visits } from './visits.js';

interface Tag extends StoringTag {
  readonly titleFor?: TitleSource;
}

interface TagLink {
  readonly visits: Visits;
  /** The thread on screen, and its runtime. */
  readonly thread: VisitedThread;
  readonly first: OwnedRuntime;
  readonly createRuntime: (thread: VisitedThread) => OwnedRuntime;
  readonly optionsOf: (runtime: object) => object;
  readonly onOpen: (thread: VisitedThread, store: ChatRuntimeStore) => void;
}

/** A tag that is put back in the page, or returns to an address, finds the threads that it had there. */
const memories = new WeakMap<Tag, Map<string, ThreadStorage>>();

function memoryOf(tag: Tag, place: string): ThreadStorage {
  const places = memories.get(tag) ?? new Map<string, ThreadStorage>();
  memories.set(tag, places);
  if (!places.has(place)) places.set(place, createMemoryStorage());
  return places.get(place)!;
}

export function createTagThreads(
  tag: Tag,
  { visits, thread, first, createRuntime, optionsOf, onOpen }: TagLink,
): ThreadSet {
  let isClosed = false;
  const set = createThreadSet({
    persist: thread.persist,
    storage: createTagStorage(tag, thread, () => isClosed),
    memory: memoryOf(tag, placeKeyOf(thread)),
    server: { address: thread.src, scope: thread.scope },
    first: { ref: refOf(thread), runtime: first },
    titleFor: (messages) => tag.titleFor?.(messages),
    optionsOf,
    createRuntime(ref) {
      const visit = visits.enter(thread, ref);
      const runtime = createRuntime(visit);
      visit.saved = undefined;
      return runtime;
    },
    onOpen: (ref, store) => onOpen(visits.enter(thread, { ...ref, origin: 'remembered' }), store),
  });
  thread.saved = undefined;
  // Reading a thread gives it a runtime, which stores it. One that fails stays out of the list.
  for (const id of visits.unstoredIn(thread)) set.threads.readMessages(id).catch(() => {});

  return {
    ...set,
    dispose() {
      isClosed = true;
      set.dispose();
    },
  };
}
