import type { Threads } from '../../../../runtime/threads/model.js';
import { emit, type GhostEventDetails } from '../../../shared/base/events.js';
import type { GhostElement } from '../../../shared/base/ghost-element.js';
import type { Failure } from '../../../shared/failures/failure.js';
import { lazy } from '../../../shared/lazy/lazy.js';
import type { Row } from './drafts.js';
import type { ListSource } from './source.js';

const lazyExport = lazy(() => import('./export.js'), 'downloadAsMarkdown');

/** Announces what the reader asks of a list. Unless a listener vetoes it, a set of threads then carries it out. */
export class ListCommands {
  /** Why the last command failed. */
  failure?: Failure;

  constructor(
    private readonly host: GhostElement,
    private readonly source: ListSource,
  ) {}

  newThread(): void {
    void this.run('ghost-thread-new', {}, (threads) => threads.newThread());
  }

  select({ id, isUnstarted }: Row): void {
    // The chat itself shows why a thread did not open.
    const open = (threads: Threads) => (isUnstarted ? threads.newThread(id) : threads.open(id).catch(() => {}));
    void this.run('ghost-thread-select', { threadId: id }, open);
  }

  /** Resolves with `false` if it failed. */
  rename({ id }: Row, title: string): Promise<boolean> {
    return this.run('ghost-thread-rename', { threadId: id, title }, (threads) => threads.rename(id, title));
  }

  togglePin({ id, pinned }: Row): void {
    void this.run('ghost-thread-pin', { threadId: id, pinned: !pinned }, (threads) => threads.pin(id, !pinned));
  }

  remove({ id }: Row): void {
    void this.run('ghost-thread-delete', { threadId: id }, (threads) => threads.remove(id));
  }

  export(row: Row): void {
    void this.run('ghost-thread-export', { threadId: row.id }, async (threads) => {
      const [messages] = await Promise.all([threads.readMessages(row.id), lazyExport.load()]);
      const { localizer } = this.host;
      if (!lazyExport.value) throw new Error(localizer.text('loadFailed'), { cause: lazyExport.error });
      lazyExport.value.downloadAsMarkdown(this.source.titleOf(row), messages, localizer);
    });
  }

  setFailure(failure?: Failure): void {
    this.failure = failure;
    this.host.requestUpdate();
  }

  private async run<Name extends keyof GhostEventDetails>(
    command: Name,
    detail: GhostEventDetails[Name],
    call: (threads: Threads) => unknown,
  ): Promise<boolean> {
    const { set } = this.source;
    if (!emit(this.host, command, detail) || !set) return true;
    this.setFailure();
    try {
      await call(set);
      return true;
    } catch (error) {
      emit(this.host, 'ghost-error', { error });
      if (set === this.source.set) this.setFailure({ error, command });
      return false;
    }
  }
}
