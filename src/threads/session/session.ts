// One runtime with its record: it loads the thread, saves it as it changes, and follows what other pages write.

import { isBusy } from '../../../runtime/adapter/capabilities.js';
import { errorOf, failureOf } from '../../../runtime/adapter/failure.js';
import { createBackoff } from '../../../runtime/conversation/backoff.js';
import { APPENDED_PORT, PAGE_PORT } from '../../../runtime/conversation/storage-port.js';
import { createEmitter } from '../../../runtime/emitter.js';
import { reuse } from '../../../runtime/equal.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { StoredThread } from '../../../runtime/threads/storage.js';
import { explainUnsaved, hasCode, isUnreadable, missingError } from '../errors.js';
import type { ThreadRef } from '../remembered.js';
import type { Place } from '../storage/place.js';
import { onPageEvent } from '../storage/tabs.js';
import type { StorableRuntime } from '../with-storage.js';
import { createStoredAppended } from './appended.js';
import { createClaims } from './claims.js';
import { createContent } from './content.js';
import { createCountedStore } from './counted-store.js';
import { createPresence, HEARTBEAT_MS } from './presence.js';
import { createRow } from './row.js';
import { createSaveTimer } from './save-timer.js';
import { createStoredStore, type StoredState } from './stored-store.js';
import { createSync } from './sync.js';

export interface SessionHost {
  readonly runtime: StorableRuntime;
  readonly ref: ThreadRef;
  readonly place: Place;
  /** Whether the reader is looking at this thread. */
  readonly isOpen: () => boolean;
  /** Why the thread that should have opened did not. It shows until the reader writes in this one. */
  readonly notice?: ChatFailure;
  /** A server has named the thread. */
  readonly onNamed: () => void;
  /** The thread has been deleted elsewhere. */
  readonly onGone: () => void;
  /** The thread's row or state may have changed. It is not called for each token. */
  readonly onChange?: () => void;
  /** A run of this page has ended. */
  readonly onRunEnd?: () => void;
}

export function createSession(host: SessionHost) {
  const { runtime, place } = host;
  const page = runtime[PAGE_PORT];
  const content = page && createContent(page);
  const appended = runtime[APPENDED_PORT] && createStoredAppended(runtime[APPENDED_PORT]);
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const updates = createEmitter();
  let { ref, notice } = host;
  if (page) ref = { ...ref, id: page.threadId };
  let isLoading = !!page && ref.origin !== 'created';
  let loadError: ChatFailure | undefined;
  let saveError: ChatFailure | undefined;
  let wasRunning = false;
  /** The page has gone, and is telling a server's storage so. */
  let hasLeft = false;
  /** The messages that the runtime had when it was closed. */
  let lastMessages: readonly ChatMessage[] | undefined;

  const messages = () => lastMessages ?? runtime.getSnapshot().messages;
  const isRunning = () => !signal.aborted && (page?.isBusy() ?? isBusy(runtime.getSnapshot().controller.status));
  const isShared = !!page && place.kind !== 'memory';
  const wantsClaim = () => isShared && !signal.aborted && !hasLeft && (isRunning() || claims.isWanted());
  const row = createRow(messages, host.isOpen);
  const backoff = createBackoff(() => void refresh(), signal);
  // After a failure it is the backoff that tries again, and not each token.
  const timer = createSaveTimer(place, () => (saveError || loadError ? publish() : void save()), signal);

  const presence = createPresence({
    place,
    signal,
    wantsClaim,
    poll: () => void refresh(),
    onChange: () => void refresh(),
    // The run may have ended meanwhile.
    onStop: () =>
      void runtime
        .getSnapshot()
        .controller.stop()
        .catch(() => {}),
  });

  function endLoading(): void {
    loadError = undefined;
    if (!isLoading) return;
    isLoading = false;
    page!.setLoading(false);
  }

  function onRead(record: StoredThread | undefined): void {
    if (isLoading && !record && ref.origin === 'picked' && !messages().length) throw missingError(ref.id);
    endLoading();
  }

  function onGone(): void {
    lifetime.abort();
    updates.emit();
    host.onGone();
  }

  const id = () => (page || !ref.isNew ? ref.id : undefined);
  const sync = createSync(
    {
      place,
      id,
      content,
      // The application may have put another thread in its own SDK object.
      appended: () => (runtime.getThreadId?.() === ref.id ? appended : undefined),
      row,
      presence,
      messages,
      wantsClaim,
      isRunning,
      onRead,
      onGone,
      isLoading: () => isLoading || (!page && !!runtime.getSnapshot().controller.loading),
    },
    { mayExist: ref.origin !== 'created' },
  );

  function handleFailure(error: unknown): void {
    const failure = failureOf(error);
    // A browser that stores nothing has nothing to load, and the chat goes on without it.
    if (isLoading && hasCode(error, 'storage-blocked') && ref.origin !== 'picked') endLoading();
    if (isLoading || (page && sync.record() && isUnreadable(error))) loadError = reuse(loadError, failure);
    else saveError = reuse(saveError, failure);
    if (!isUnreadable(error)) backoff.schedule();
  }

  const state = (): StoredState => ({
    isLoading,
    loadError,
    storageError: saveError ? explainUnsaved(saveError) : notice,
    isWatching: !!content?.isWatching(),
    canStopOwner: !!content?.isWatching() && presence.canStopOwner(),
  });

  function publish(): void {
    if (signal.aborted) return;
    stored.setState(state());
    updates.emit();
    host.onChange?.();
  }

  async function flush(): Promise<void> {
    try {
      await timer.pauseFor(sync.now());
      saveError = undefined;
      backoff.reset();
    } catch (error) {
      handleFailure(error);
      throw error;
    } finally {
      publish();
    }
  }

  /** A failure shows in the snapshot. */
  const save = () => flush().catch(() => {});

  function refresh(): Promise<void> {
    sync.markStale();
    return save();
  }

  function loadAgain(): Promise<void> {
    sync.markStale();
    return flush();
  }

  const claims = createClaims({
    sync,
    presence,
    content,
    signal,
    flush,
    release: () => void save(),
    subscribe: updates.subscribe,
    isShared,
    isLoading: () => isLoading,
    loadError: () => loadError,
  });

  const stored = createStoredStore(
    runtime,
    {
      needsNoClaim: () => !isLoading && !loadError && (!isShared || signal.aborted || isRunning()),
      withClaim: claims.withClaim,
      untilStored: claims.untilStored,
      stopOwner: presence.stopOwner,
      loadAgain: () => (isUnreadable(loadError) ? undefined : loadAgain),
    },
    state(),
  );

  function handleChange(): void {
    stored.emit();
    const serverId = ref.isNew && runtime.getThreadId?.();
    if (serverId) {
      ref = { ...ref, id: serverId, isNew: false };
      host.onNamed();
    }
    const running = isRunning();
    const hasTurned = running !== wasRunning;
    wasRunning = running;
    if (hasTurned) {
      notice = undefined;
      row.touch();
      if (!running) row.replyEnded();
      void save().then(() => running || signal.aborted || host.onRunEnd?.());
      publish();
    } else if (!running && !saveError && !loadError) void save();
    else timer.start();
  }

  page?.setLoading(isLoading);
  if (isShared) page.setGuard(claims.guard);
  const unsubscribe = runtime.subscribe(handleChange);
  const heartbeat = place.kind === 'server' ? setInterval(() => wantsClaim() && void save(), HEARTBEAT_MS) : undefined;
  place.tabs.listen((news) => {
    if (news.type === 'removed' && news.id === ref.id) sync.noteRemoval();
    if (news.type === 'woke' || news.type === 'cleared' || (news.type === 'changed' && news.id === ref.id))
      void refresh();
  }, signal);
  if (place.kind === 'server') {
    onPageEvent('pagehide', () => void (hasLeft = true), signal);
    onPageEvent('pageshow', () => void (hasLeft = false), signal);
  }
  onPageEvent('pagehide', () => void save(), signal);
  // Other devices cannot hear that a page has gone, and the save above may be cancelled with it.
  onPageEvent('pagehide', () => hasLeft && sync.releaseClaim(), signal);
  // A page that is going cannot finish a save. Back in the composer, a message is kept as a draft.
  onPageEvent('pagehide', stored.giveBack, signal);
  signal.addEventListener('abort', () => {
    unsubscribe();
    clearInterval(heartbeat);
  });
  wasRunning = isRunning();
  const firstLoad = save();

  const { store, hasSubscribers } = createCountedStore(stored, publish);

  function end(): void {
    lastMessages = messages();
    lifetime.abort();
    updates.emit();
    runtime.dispose();
  }

  return {
    runtime,
    store,
    /** Like the store's `subscribe`, but is no reason to keep the runtime. */
    watch: stored.subscribe,
    row,
    ref: () => ref,
    record: sync.record,
    loadError: () => loadError,
    saveError: () => saveError,
    isLoading: () => !loadError && (isLoading || !!runtime.getSnapshot().controller.loading),
    /** The storage fails, and cannot have a record of the thread. */
    wasNeverStored: () => !!saveError && !sync.mayBeStored(),
    hasSubscribers,
    /** A request to the storage is under way, and may yet fail. */
    isSaving: timer.isPaused,
    save,
    refresh,
    /** Resolves once the thread has its messages, and rejects with the reason if it cannot have them. */
    async loaded(): Promise<void> {
      await firstLoad;
      if (!page) await claims.until(() => loadError ?? !runtime.getSnapshot().controller.loading);
      if (loadError) throw errorOf(loadError);
    },
    /** For a thread that turns out not to exist. */
    fail(error: unknown): void {
      void sync.stop();
      unsubscribe();
      runtime.dispose();
      loadError = failureOf(error);
      publish();
    },
    /** Stores what the runtime has, with a run as cut off, and disposes of it. */
    close(): Promise<void> {
      if (signal.aborted) return Promise.resolve(runtime.dispose());
      content?.detach();
      const hasNothingToStore = isLoading || !!loadError || content?.isWatching();
      end();
      return hasNothingToStore ? sync.stop().then(() => {}) : save();
    },
    /** Disposes of the runtime, and stores nothing more. It resolves once no write is under way. */
    discard(): Promise<unknown> {
      end();
      return sync.stop();
    },
  };
}

export type Session = ReturnType<typeof createSession>;
