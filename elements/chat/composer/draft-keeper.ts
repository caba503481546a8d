import type { ReactiveController } from 'lit';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { ContextValue } from '../../shared/controllers/context-value.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazy } from '../../shared/lazy/lazy.js';
import { persistContext } from '../../shared/stored/context.js';
import type { AttachmentsController } from '../attachments/controller.js';
import type { AttachmentSettings } from '../attachments/settings.js';
import type { Drafts } from './drafts.js';
import { DraftHandover } from './handover.js';
import type * as Stored from './stored.js';

const lazyStored = lazy(() => import('./stored.js'), 'StoredDrafts');

/** Lets a composer's drafts outlive the page: in the database under a `persist` key, and without one only for a reload. */
export class DraftKeeper implements ReactiveController {
  private readonly key: ContextValue<string | undefined>;
  private readonly handover: DraftHandover;
  private readonly module: LazyController<typeof Stored>;
  private stored?: Stored.StoredDrafts;

  constructor(
    private readonly host: GhostElement & AttachmentSettings,
    private readonly drafts: Drafts,
    private readonly files: AttachmentsController,
  ) {
    this.key = new ContextValue(host, persistContext);
    this.handover = new DraftHandover(
      host,
      drafts,
      () => this.key.value,
      () => !!this.stored && !!drafts.current.threadId,
    );
    this.module = new LazyController(host, lazyStored);
    host.addController(this);
  }

  hostUpdate(): void {
    const { host, key } = this;
    if (!host.hasUpdated) this.handover.restore();
    const module = key.value ? this.module.use() : undefined;
    if (!module || this.stored) return;
    const currentKey = () => key.value;
    this.stored = new module.StoredDrafts(host, this.drafts, this.files, currentKey);
    new module.EarlyDrafts(host, this.drafts, currentKey);
    new module.StoredChoices(host, currentKey);
  }
}
