// Brings a runtime and its record into agreement. A save names the revision that it replaces, so of two pages that write at
// once, one is refused. It then reads what the other wrote, and tries again.

import type { ChatMessage } from '../../../runtime/model/message.js';
import type { StoredThread } from '../../../runtime/threads/storage.js';
import { hasCode } from '../errors.js';
import { nextRecord } from '../storage/format.js';
import { untilAccepted, type Place } from '../storage/place.js';
import type { StoredAppended } from './appended.js';
import { textsOf, type Content } from './content.js';
import { HEARTBEAT_MS, type Presence } from './presence.js';
import { isWaiting, type Row } from './row.js';

interface SyncHost {
  readonly place: Place;
  /** There is none until a server has named its thread. */
  readonly id: () => string | undefined;
  /** There is none where a server keeps the messages. */
  readonly content?: Content;
  /** There is none where appended messages are stored with the others. */
  readonly appended: () => StoredAppended | undefined;
  readonly row: Row;
  readonly presence: Presence;
  readonly messages: () => readonly ChatMessage[];
  readonly wantsClaim: () => boolean;
  readonly isRunning: () => boolean;
  /** The runtime does not have its messages yet. */
  readonly isLoading: () => boolean;
  /** Called once the record has been read and shown, and before anything is written. It may throw. */
  readonly onRead: (record: StoredThread | undefined) => void;
  readonly onGone: () => void;
}

interface Write {
  readonly record: StoredThread;
  readonly changesRow: boolean;
  /** It stores a request for the reader. */
  readonly asks: boolean;
  readonly onStored: () => void;
}

export function createSync(host: SyncHost, { mayExist }: { readonly mayExist: boolean }) {
  const { place, content, row, presence } = host;
  let record: StoredThread | undefined;
  let isStale = mayExist;
  let isStopped = false;
  /** The saves that failed. Any of them may have been stored all the same, or be stored yet, until the revision changes. */
  let inDoubt: Write[] = [];
  let hasHeardOfRemoval = false;
  /** The stored messages have a request that a reload, or another tab, would offer to the reader. */
  let storedAsks = false;
  let running: Promise<unknown> = Promise.resolve();
  let queued: Promise<void> | undefined;

  function setRecord(next: StoredThread | undefined): void {
    if (next?.revision !== record?.revision) inDoubt = [];
    record = next;
    presence.see(next?.claim);
  }

  function confirm({ record: { id }, changesRow, onStored }: Write): void {
    onStored();
    place.tabs.tell({ type: 'changed', id, listed: changesRow, running: host.isRunning() });
  }

  async function read(id: string): Promise<void> {
    isStale = false;
    const found = await place.storage.load(id, record);
    if (isStopped) return;
    // A tab that was never told of its first save can tell a deleted thread from an unstored one only by the news.
    if (record ? found?.firstRevision !== record.firstRevision : !found && hasHeardOfRemoval) {
      isStopped = true;
      return host.onGone();
    }
    const stored = inDoubt.find((write) => [found?.revision, found?.contentRevision].includes(write.record.revision));
    setRecord(found);
    if (stored) confirm(stored);
  }

  function takeIn(): void {
    const before = content?.takenIn();
    if (record) content?.takeIn(record, { isHeldElsewhere: presence.isHeldElsewhere(), isLoading: host.isLoading() });
    if (content?.takenIn() !== before) storedAsks = isWaiting(host.messages());
    if (record && !host.isLoading()) host.appended()?.takeIn(record);
    host.onRead(record);
  }

  function claimChanges(): Partial<StoredThread> | undefined {
    if (!host.wantsClaim()) return presence.isMine() ? { claim: undefined } : undefined;
    const isFresh = presence.isMine() && (place.kind !== 'server' || Date.now() - record!.claim!.at < HEARTBEAT_MS);
    return isFresh ? undefined : { claim: presence.newClaim() };
  }

  function planWrite(id: string): Write | undefined {
    if (host.isLoading() || presence.isHeldElsewhere() || content?.isBehind(record)) return undefined;
    const claim = claimChanges();
    const now = content?.read();
    // The run of a page that has gone is stored as cut off, or the new claim would pass for its owner's.
    const storesContent = !!now && (now.hasChanged || (!!claim && !!record?.run && !presence.isMine()));
    if (storesContent && now.hasGrown) row.touch();
    const { fields, onStored } = row.read(record);
    const changesRow = Object.entries(fields).some(([name, value]) => record?.[name as 'title'] !== value);
    // A server's thread that shows no prompt has not been loaded, which is no reason to forget its title.
    const hasNothing = now ? !record && !claim && !host.messages().length : !fields.updatedAt;
    if (hasNothing || !(claim ?? (storesContent || changesRow))) return void onStored();

    const asks = isWaiting(host.messages());
    const newClaim = host.wantsClaim() ? presence.newClaim() : undefined;
    const messages = storesContent && {
      saved: now.saved,
      run: now.run,
      texts: textsOf(host.messages()),
      claim: newClaim,
    };
    const next = nextRecord(id, record, { ...fields, ...claim, ...messages });
    return {
      record: next,
      changesRow: changesRow || !next.run !== !record?.run,
      asks: storesContent && asks,
      onStored() {
        onStored();
        if (!storesContent) return;
        now.onStored(next);
        storedAsks = asks;
      },
    };
  }

  /** Appended messages are stored by a save of their own, once the rest of the record is up to date. */
  function planAppended(id: string): Write | undefined {
    const change = host.isLoading() ? undefined : host.appended()?.read(record);
    if (!change) return undefined;
    const { appended, onStored } = change;
    return { record: nextRecord(id, record, { appended }), changesRow: false, asks: false, onStored };
  }

  async function exchange(): Promise<boolean> {
    const id = host.id();
    if (id && isStale && !isStopped) await read(id);
    if (isStopped) return true;
    takeIn();
    return !id || ((await store(planWrite(id))) && (isStopped || store(planAppended(id))));
  }

  /** Resolves with `false` if the storage has a newer revision. */
  async function store(write: Write | undefined): Promise<boolean> {
    if (!write) return true;
    inDoubt.push(write);
    const isStored = await place.storage.save(write.record, record?.revision, record).catch((error: unknown) => {
      // A storage that is full or blocked has stored nothing.
      if (hasCode(error, 'storage-full', 'storage-blocked')) inDoubt.pop();
      throw error;
    });
    inDoubt.pop();
    if (!isStored) return !(isStale = true);
    setRecord(write.record);
    confirm(write);
    return true;
  }

  async function run(): Promise<void> {
    queued = undefined;
    try {
      await untilAccepted(exchange);
    } catch (error) {
      isStale = true;
      throw error;
    }
  }

  return {
    record: () => record,
    storedAsks: () => storedAsks || inDoubt.some(({ asks }) => asks),
    mayBeStored: () => !!record || inDoubt.length > 0,
    noteRemoval: () => void (hasHeardOfRemoval ||= inDoubt.length > 0),
    markStale: () => void (isStale = true),
    /** Resolves once all that is known at the call has been read and stored. Calls that wait together share one exchange. */
    now(): Promise<void> {
      if (!queued) running = (queued = running.then(run)).catch(() => {});
      return queued;
    },
    /** For a page that is going: gives up its claim with a small save that waits for no other. */
    releaseClaim(): void {
      if (isStopped) return;
      // A save that is under way may have been stored. The storage refuses the release that names the other revision.
      for (const held of [presence.isMine() ? record : undefined, inDoubt.at(-1)?.record]) {
        if (!held?.claim) continue;
        // If it fails, other devices wait until they miss the heartbeat.
        place.storage.save(nextRecord(held.id, held, { claim: undefined }), held.revision, held).catch(() => {});
      }
    },
    /** Ends all reading and writing, and resolves when the last request has. */
    stop(): Promise<unknown> {
      isStopped = true;
      return running;
    },
  };
}
