import type { ReactiveController } from 'lit';
import type { GhostElement } from '../base/ghost-element.js';
import { ContextValue } from '../controllers/context-value.js';
import { LazyController } from '../lazy/lazy-controller.js';
import { lazy } from '../lazy/lazy.js';
import { persistContext } from './context.js';
import type * as Forms from './form-values.js';

const lazyForms = lazy(() => import('./form-values.js'), 'keepForm');

/** Keeps under the `persist` key what the reader has typed into a view of the transcript, such as a question's form. */
export class StoredForm<Fields extends object> implements ReactiveController {
  private readonly key: ContextValue<string | undefined>;
  private readonly module: LazyController<typeof Forms>;
  private forms?: typeof Forms;
  private release?: () => void;

  /** `describe` gives the form as the host has just drawn it. */
  constructor(
    private readonly host: GhostElement,
    private readonly describe: () => Forms.Form<Fields> | undefined,
  ) {
    this.key = new ContextValue(host, persistContext);
    this.module = new LazyController(host, lazyForms);
    host.addController(this);
  }

  hostUpdated(): void {
    const { host, key, release } = this;
    if (key.value) this.forms ??= this.module.use();
    const form = this.forms && host.isConnected && this.describe();
    this.release = form ? this.forms!.keepForm(host, key.value, form) : undefined;
    release?.();
  }

  hostDisconnected(): void {
    this.release?.();
    this.release = undefined;
  }
}
