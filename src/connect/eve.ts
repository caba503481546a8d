import { define } from '../../elements/shared/base/define.js';
import { lazy } from '../../elements/shared/lazy/lazy.js';
import type { EveRuntime, EveRuntimeOptions } from '../adapters/eve/index.js';
import { GhostConnection, type Backend, type TagOptions } from './shared/connection.js';

export type GhostEveOptions = TagOptions<EveRuntimeOptions>;

const adapter = lazy(() => import('../adapters/eve/index.js'), 'createEveRuntime');

/** Connects the elements inside it to an eve server. Its client takes no `fetch`. */
export class GhostEve extends GhostConnection<GhostEveOptions, EveRuntime> {
  protected readonly backend: Backend<GhostEveOptions, EveRuntime> = {
    adapter,
    create: (options) => adapter.value!.createEveRuntime(options),
  };
}

define('ghost-eve', GhostEve);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-eve': GhostEve;
  }
}
