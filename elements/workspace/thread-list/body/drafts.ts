import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Threads } from '../../../../runtime/threads/model.js';
import { ContextValue } from '../../../shared/controllers/context-value.js';
import { persistContext } from '../../../shared/stored/context.js';
import { watchDrafts } from '../../../shared/stored/records.js';
import type { ThreadSummary } from '../data.js';
import { pageDraftsContext } from '../page-drafts.js';

/** The row of a draft in a thread that has no message yet is `isUnstarted`. */
export type Row = ThreadSummary & { readonly isUnstarted?: boolean };

const NONE: ReadonlySet<string> = new Set();

/** Knows which threads of a set hold a draft: from storage under a `persist` key, and otherwise from the app around the list. */
export class DraftMarks implements ReactiveController {
  /** Rises when a draft has been located. */
  version = 0;

  private readonly key: ContextValue<string | undefined>;
  private readonly inPage: ContextValue<ReadonlySet<string> | undefined>;
  private watched?: { readonly key: string; readonly stop: () => void };
  private stored = NONE;
  /** For each draft that is not under a row's own ID: the ID of its thread, or `null` if that has not begun. */
  private readonly located = new Map<string, string | null>();
  /** The rows that each such draft was last looked for among. A thread that begins changes the rows. */
  private readonly askedAmong = new Map<string, unknown>();

  constructor(private readonly host: ReactiveControllerHost & HTMLElement) {
    this.key = new ContextValue(host, persistContext);
    this.inPage = new ContextValue(host, pageDraftsContext);
    host.addController(this);
  }

  /** The threads that hold a draft, as their views know them. */
  get ids(): ReadonlySet<string> {
    return this.watched ? this.stored : (this.inPage.value ?? NONE);
  }

  /** Call this before each update. */
  follow(threads: Threads | undefined): void {
    const key = threads && this.host.isConnected ? (threads.persist ?? this.key.value) : undefined;
    if (key === this.watched?.key) return;
    this.hostDisconnected();
    if (key) this.watched = { key, stop: watchDrafts(key, this.handleDrafts) };
  }

  hostDisconnected(): void {
    this.watched?.stop();
    this.watched = undefined;
    this.stored = NONE;
    this.located.clear();
    this.askedAmong.clear();
  }

  /** The set's rows with their marks, and after the pinned ones a row for each draft in a thread that has not begun. */
  rowsOf(threads: Threads): readonly Row[] {
    const { ids, located } = this;
    const { items, query } = threads.getSnapshot().list;
    if (!ids.size) return items;
    const listed = new Set(items.map(({ id }) => id));
    const others = [...ids].filter((id) => !listed.has(id));
    for (const id of ids) if (listed.has(id)) located.delete(id);
    for (const id of others) if (!located.get(id) && this.askedAmong.get(id) !== items) void this.locate(id, threads);

    const marked = new Set([...ids, ...others.map((id) => located.get(id))]);
    const rows: Row[] = items.map((item) => (marked.has(item.id) ? { ...item, hasDraft: true } : item));
    const unstarted = query ? [] : others.filter((id) => located.get(id) === null);
    const added = unstarted.map((id) => ({ id, updatedAt: Date.now(), hasDraft: true, isUnstarted: true }));
    return rows.toSpliced(rows.findLastIndex(({ pinned }) => pinned) + 1, 0, ...added);
  }

  /** The draft's thread may be on a later page, or have another ID from its server. */
  private async locate(draftId: string, threads: Threads): Promise<void> {
    const { items } = threads.getSnapshot().list;
    this.askedAmong.set(draftId, items);
    // A storage that cannot be read fails the list too, which says so.
    const id = await threads.locate(draftId).catch(() => draftId);
    if (this.askedAmong.get(draftId) !== items || this.located.get(draftId) === (id ?? null)) return;
    this.located.set(draftId, id ?? null);
    this.version++;
    this.host.requestUpdate();
  }

  private readonly handleDrafts = (ids: ReadonlySet<string>): void => {
    this.stored = ids;
    for (const known of [this.located, this.askedAmong])
      for (const id of known.keys()) if (!ids.has(id)) known.delete(id);
    this.host.requestUpdate();
  };
}
