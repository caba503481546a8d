import type { GhostElement } from '../base/ghost-element.js';
import { ContextValue } from '../controllers/context-value.js';
import { LazyController } from '../lazy/lazy-controller.js';
import { lazy } from '../lazy/lazy.js';
import { persistContext } from './context.js';
import type * as Values from './stored-values.js';

const lazyValues = lazy(() => import('./stored-values.js'), 'StoredValues');

/** Keeps values of an element under the `persist` key. Without a key it does nothing, and loads nothing. */
export class StoredState {
  private readonly key: ContextValue<string | undefined>;
  private readonly module: LazyController<typeof Values>;
  private values?: Values.StoredValues;

  constructor(private readonly host: GhostElement) {
    this.key = new ContextValue(host, persistContext);
    this.module = new LazyController(host, lazyValues);
  }

  /** Call this in each update. A value that is kept already, by its thread and name, stays as it is. */
  keep<Value>(kept: Values.Kept<Value>): void {
    const module = this.key.value ? this.module.use() : undefined;
    if (module) this.values ??= new module.StoredValues(this.host, () => this.key.value);
    this.values?.keep(kept);
  }
}
