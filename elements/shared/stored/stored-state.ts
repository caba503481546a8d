import type { ReactiveController } from 'lit';
import type { GhostElement } from '../base/ghost-element.js';
import { ContextValue } from '../controllers/context-value.js';
import { LazyController } from '../lazy/lazy-controller.js';
import { lazy } from '../lazy/lazy.js';
import { persistContext } from './context.js';
import type * as Storing from './storing.js';

const lazyStoring = lazy(() => import('./storing.js'), 'StoredValues');

/** Keeps values of an element under the `persist` key. Without a key it does nothing, and loads nothing. */
export class StoredState implements ReactiveController {
  private readonly key: ContextValue<string | undefined>;
  private readonly storing: LazyController<typeof Storing>;
  private values?: Storing.StoredValues;

  constructor(private readonly host: GhostElement) {
    this.key = new ContextValue(host, persistContext);
    this.storing = new LazyController(host, lazyStoring);
    host.addController(this);
  }

  hostUpdated(): void {
    this.values?.save();
  }

  /** Call this in each update. A value that is kept already, by its thread and name, stays as it is. */
  keep<Value>(kept: Storing.Kept<Value>): void {
    const storing = this.key.value ? this.storing.use() : undefined;
    if (storing) this.values ??= new storing.StoredValues(this.host, () => this.key.value);
    this.values?.keep(kept);
  }
}
