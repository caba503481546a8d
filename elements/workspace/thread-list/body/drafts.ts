import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { failureOf } from '../../../../runtime/adapter/failure.js';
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
  /** Rises when a thread turns out not to have begun. */
  version = 0;

  private readonly key: ContextValue<string | undefined>;
  private readonly inPage: ContextValue<ReadonlySet<string> | undefined>;
  private watched?: { readonly key: string; readonly stop: () => void };
  private stored = NONE;
  /** Whether a thread has begun, for each one with a draft that has been listed or asked about. */
  private readonly hasBegun = new Map<string, boolean>();

  constructor(private readonly host: ReactiveControllerHost & HTMLElement) {
    this.key = new ContextValue(host, persistContext);
    this.inPage = new ContextValue(host, pageDraftsContext);
    host.addController(this);
  }

  /** The threads that hold a draft. */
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
    this.hasBegun.clear();
  }

  /** The set's rows with their marks, and after the pinned ones a row for each draft in a thread that has not begun. */
  rowsOf(threads: Threads): readonly Row[] {
    const { ids, hasBegun } = this;
    const { items, query } = threads.getSnapshot().list;
    if (!ids.size) return items;
    const rows: Row[] = items.map((item) => (ids.has(item.id) ? { ...item, hasDraft: true } : item));
    for (const { id, hasDraft } of rows) if (hasDraft) hasBegun.set(id, true);
    for (const id of ids) if (!hasBegun.has(id)) void this.askAbout(id, threads);
    const unstarted = query ? [] : [...ids].filter((id) => !hasBegun.get(id));
    const added = unstarted.map((id) => ({ id, updatedAt: Date.now(), hasDraft: true, isUnstarted: true }));
    return rows.toSpliced(rows.findLastIndex(({ pinned }) => pinned) + 1, 0, ...added);
  }

  /** A thread that is not among the rows may only be on a later page. */
  private async askAbout(id: string, threads: Threads): Promise<void> {
    this.hasBegun.set(id, true);
    const isEmpty = await threads.readMessages(id).then(
      (messages) => !messages.length,
      (error: unknown) => failureOf(error).code === 'thread-missing',
    );
    if (!isEmpty) return;
    this.hasBegun.set(id, false);
    this.version++;
    this.host.requestUpdate();
  }

  private readonly handleDrafts = (ids: ReadonlySet<string>): void => {
    this.stored = ids;
    for (const id of this.hasBegun.keys()) if (!ids.has(id)) this.hasBegun.delete(id);
    this.host.requestUpdate();
  };
}
