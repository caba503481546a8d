import type { OwnedRuntime } from '../../runtime/adapter/owned-runtime.js';
import { PAGE_PORT } from '../../runtime/conversation/storage-port.js';
import { createEmitter } from '../../runtime/emitter.js';
import { deepEqual, reuse } from '../../runtime/equal.js';
import { refuse } from '../../runtime/error.js';
import type { ChatFailure } from '../../runtime/model/commands.js';
import type { ChatMessage } from '../../runtime/model/message.js';
import type { ChatRuntimeStore } from '../../runtime/model/snapshot.js';
import type { OpenThread, Threads, ThreadsSnapshot } from '../../runtime/threads/model.js';
import { createRecordCommands } from './commands.js';
import { createListing } from './directory.js';
import { isUnreadable, missingError } from './errors.js';
import { createList } from './list.js';
import { entryOfLive, isInUse, summaryOfLive, type LiveThread } from './live-threads.js';
import { followTabs } from './news.js';
import { rememberKey, rememberOpenThread } from './notes.js';
import { createThreadRef, readNote, recallKey, type BackendAddress, type ThreadRef } from './remembered.js';
import { createRemoval } from './removal.js';
import { firstPromptOf } from './session/row.js';
import { createSession, type Session } from './session/session.js';
import { openPlace, type PlaceOptions } from './storage/place.js';
import { askForTitle, type TitleSource } from './titles.js';
import { BACKEND, IS_STORED, type StorableRuntime } from './with-storage.js';

export type { TitleSource };

export interface ThreadSetOptions extends PlaceOptions {
  readonly first: { readonly ref: ThreadRef; readonly runtime: StorableRuntime };
  readonly createRuntime: (ref: ThreadRef) => OwnedRuntime;
  /** The server whose open thread is remembered. */
  readonly server: BackendAddress;
  readonly titleFor?: TitleSource;
  /** A runtime's options as they are now. The default is those that it was created with. */
  readonly optionsOf?: (runtime: object) => object;
  readonly onOpen?: (ref: ThreadRef, store: ChatRuntimeStore) => void;
}

export interface ThreadSet {
  readonly threads: Threads;
  readonly current: () => Session;
  readonly runtimes: () => OwnedRuntime[];
  /** Opens the thread that the host names, or else a new one. */
  readonly show: (ref: ThreadRef | undefined) => void;
  /** Gives the open thread a new runtime. */
  readonly restart: () => void;
  readonly dispose: () => void;
}

const SUPPORTS = { search: true, rename: true, pin: true, remove: true, rate: true };
/** How long an unused runtime is kept, in which a view lets go of its store, or a queued message is sent. */
const RELEASE_DELAY_MS = 50;

export function createThreadSet(options: ThreadSetOptions): ThreadSet {
  const { first, persist, server } = options;
  if (first.runtime[IS_STORED])
    refuse('invalid', 'Give persist and storage to createThreads, and not to its runtimes.');
  const backend = first.runtime[BACKEND] ?? { name: 'own', options: {} };
  const isOnServer = !first.runtime[PAGE_PORT];
  const place = openPlace(options, backend, isOnServer);
  const lifetime = new AbortController();
  const changes = createEmitter();
  const threads = new Set<LiveThread>();
  /** The IDs that a server has given threads in this page, by their keys. */
  const namedIds = new Map<string, string>();
  let current: LiveThread;
  let snapshot: ThreadsSnapshot | undefined;
  let releaseTimer: ReturnType<typeof setTimeout> | undefined;
  let closing: Promise<unknown> = Promise.resolve();

  const find = (id: string) => [...threads].find(({ session }) => session.ref().id === id);
  const refTo = (id: string, origin: ThreadRef['origin']) => ({ id, key: recallKey(persist, id), origin });

  function runtimeOptions(): object {
    const runtime: StorableRuntime = current.session.runtime;
    return options.optionsOf?.(runtime) ?? runtime[BACKEND]!.options;
  }

  const { openDirectory } = backend;
  const listing = openDirectory && createListing(() => openDirectory(runtimeOptions), place);
  const supports = Object.freeze({ ...SUPPORTS, ...(isOnServer && !listing && { serverKeepsRemoved: true }) });
  const list = createList({
    fetchPage: (listing ?? place.storage).list,
    liveRows: () => [...threads].flatMap((live) => summaryOfLive(live) ?? []),
    isRunningElsewhere: (id) => !find(id) && news.isRunningElsewhere(id),
    changed,
  });
  const commands = createRecordCommands({ place, listing, list, find, changed });
  const { remove, wasRemoved } = createRemoval({ place, listing, list, find, changed, discard, isOnServer });
  const news = followTabs({ tabs: place.tabs, signal: lifetime.signal, refreshList, onCleared, changed });

  function openThread(before: OpenThread | undefined): OpenThread {
    const { session } = current;
    const { id } = session.ref();
    const ratings = session.record()?.ratings ?? [];
    const row = summaryOfLive(current) ?? (session.isLoading() || session.loadError() ? list.get(id) : undefined);
    return reuse(before, {
      id,
      store: session.store,
      summary: reuse(before?.summary, row),
      loading: session.isLoading(),
      error: session.loadError(),
      saveError: session.saveError(),
      ratings: before && deepEqual([...before.ratings], ratings) ? before.ratings : new Map(ratings),
    });
  }

  function changed(): void {
    if (lifetime.signal.aborted || !current) return;
    const before = snapshot;
    snapshot = reuse(before, { list: list.read(), open: openThread(before?.open), supports });
    if (threads.size > 1) releaseTimer ??= setTimeout(releaseUnused, RELEASE_DELAY_MS);
    if (snapshot !== before) changes.emit();
  }

  function close(live: LiveThread): void {
    const entry = entryOfLive(live);
    if (entry) list.put(entry);
    threads.delete(live);
    closing = Promise.all([closing, live.session.close()]);
  }

  function releaseUnused(): void {
    releaseTimer = undefined;
    const unused = [...threads].filter((live) => live !== current && !isInUse(live));
    unused.forEach(close);
    if (unused.length) changed();
  }

  /** For a thread that has been deleted, here or elsewhere. */
  function discard(live: LiveThread): void {
    if (!threads.delete(live)) return;
    void live.session.discard();
    list.drop(live.session.ref().id);
    if (live === current) show(start(createThreadRef()));
    changed();
  }

  function onCleared(): void {
    for (const live of [...threads]) discard(live);
    refreshList();
  }

  function refreshList(): void {
    void list.refresh();
    for (const live of threads) void lookUp(live);
  }

  /** Asks a server that lists its threads about this one. If it cannot be reached, the chat says so. */
  async function lookUp(live: LiveThread): Promise<void> {
    const { id, isNew, origin } = live.session.ref();
    const entry = listing && !isNew ? await listing.get(id).catch(() => null) : null;
    if (entry === null || !threads.has(live)) return;
    if (entry) live.listed = entry;
    else if (live.listed || live.session.record() || origin === 'remembered') discard(live);
    else if (origin === 'picked') live.session.fail(missingError(id));
    changed();
  }

  function start(ref: ThreadRef, runtime = options.createRuntime(ref), notice?: ChatFailure): LiveThread {
    const session = createSession({
      runtime,
      ref,
      place,
      notice,
      isOpen: () => current?.session === session,
      onNamed() {
        rememberKey(persist, session.ref());
        namedIds.set(session.ref().key, session.ref().id);
        if (live === current) rememberOpenThread(persist, server, session.ref());
      },
      onGone: () => discard(live),
      onChange: changed,
      onRunEnd() {
        // A thread that gets no title from the host keeps the one that it has.
        askForTitle(live, options.titleFor, commands.rename)
          .catch(() => {})
          .finally(() => void lookUp(live));
      },
    });
    const live: LiveThread = { session, users: 0, listed: listing && list.get(ref.id) };
    threads.add(live);
    if (ref.origin !== 'named' && wasRemoved(ref.id)) session.fail(missingError(ref.id));
    // The directory reads the options of the open thread, which the first one is about to become.
    else queueMicrotask(() => void lookUp(live));
    return live;
  }

  function show(live: LiveThread): void {
    if (live === current) return;
    current = live;
    rememberOpenThread(persist, server, live.session.ref());
    options.onOpen?.(live.session.ref(), live.session.store);
    // This clears its unread mark.
    void live.session.save();
    changed();
  }

  /** A thread that failed to open gets a new runtime, and with it another attempt. */
  function enter(ref: ThreadRef): LiveThread {
    const live = find(ref.id);
    if (!live?.session.loadError()) return live ?? start(ref);
    threads.delete(live);
    void live.session.discard();
    return start(ref);
  }

  function newThread(id?: string): void {
    const { session } = current;
    const hasBegun = session.isLoading() || session.loadError() || firstPromptOf(session.store.getSnapshot().messages);
    const isWaitingToSend = session.store.getSnapshot().controller.status !== 'ready';
    if (id) show(enter({ ...createThreadRef(id), origin: 'remembered' }));
    else if (hasBegun || isWaitingToSend || session.ref().origin === 'named') show(start(createThreadRef()));
  }

  async function readMessages(id: string): Promise<readonly ChatMessage[]> {
    const live = find(id) ?? start(refTo(id, 'picked'));
    live.users++;
    try {
      await live.session.loaded();
      const { messages, controller } = live.session.runtime.getSnapshot();
      if (isOnServer && controller.error && !messages.length) throw Object.assign(new Error(), controller.error);
      return messages;
    } finally {
      live.users--;
      changed();
    }
  }

  async function locate(key: string): Promise<string | undefined> {
    const live = [...threads].find(({ session }) => session.ref().key === key);
    if (live && !live.session.isLoading()) return entryOfLive(live)?.id;
    const named = namedIds.get(key) ?? (persist && readNote(persist, `id:${key}`));
    if (named && typeof named === 'string') return named;
    const entry = list.get(key) ?? (await (listing?.get ?? place.storage.load)(key));
    return entry?.updatedAt ? key : undefined;
  }

  const opening = start(first.ref, first.runtime);
  show(opening);
  // A page that has no list must not be stuck in a thread that it cannot open.
  opening.session.loaded().catch((error: unknown) => {
    if (first.ref.origin !== 'remembered' || current !== opening || !isUnreadable(error)) return;
    show(start(createThreadRef(), undefined, opening.session.loadError()));
  });

  const set: Threads = {
    persist,
    getSnapshot: () => snapshot!,
    getServerSnapshot: () => snapshot!,
    subscribe(listener) {
      list.start();
      return changes.subscribe(listener);
    },
    newThread,
    async open(id) {
      if (typeof id !== 'string' || !id) refuse('invalid', 'Give the ID of the thread to open.');
      show(enter(refTo(id, 'picked')));
      const live = current;
      // The reader may have gone on to another thread, and this one been closed.
      await live.session.loaded().catch((error: unknown) => {
        if (live === current) throw error;
      });
    },
    search: (query) => list.search(String(query ?? '')),
    loadMore: list.loadMore,
    ...commands,
    rename: (id, title) => commands.rename(id, title),
    remove,
    readMessages,
    locate,
  };

  return {
    threads: set,
    current: () => current.session,
    runtimes: () => [...threads].map(({ session }) => session.runtime),
    show: (ref) => show(ref ? enter(ref) : start(createThreadRef())),
    restart() {
      const { session } = current;
      close(current);
      show(start({ ...session.ref(), origin: 'named' }));
    },
    dispose() {
      if (lifetime.signal.aborted) return;
      lifetime.abort();
      clearTimeout(releaseTimer);
      [...threads].forEach(close);
      void closing.finally(place.close);
    },
  };
}
