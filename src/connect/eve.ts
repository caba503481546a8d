import { define } from '../../elements/shared/base/define.js';
import type { EveRuntime, EveRuntimeOptions } from '../adapters/eve/index.js';
import { GhostConnection, type Backend, type TagOptions } from './shared/connection.js';

export type GhostEveOptions = TagOptions<EveRuntimeOptions>;

/** Connects the elements inside it to an eve server. Its client takes no `fetch`. */
export class GhostEve extends GhostConnection<GhostEveOptions, EveRuntime> {
  protected readonly backend: Backend<GhostEveOptions, EveRuntime> = {
    load: async () => (await import('../adapters/eve/index.js')).createEveRuntime,
  };
}

define('ghost-eve', GhostEve);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-eve': GhostEve;
  }
}
