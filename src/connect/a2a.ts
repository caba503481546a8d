import { define } from '../../elements/shared/base/define.js';
import { lazy } from '../../elements/shared/lazy/lazy.js';
import type { A2aRuntime, A2aRuntimeOptions } from '../adapters/a2a/index.js';
import { GhostConnection, type Backend, type TagOptions } from './shared/connection.js';

export type GhostA2aOptions = TagOptions<A2aRuntimeOptions>;

const adapter = lazy(() => import('../adapters/a2a/index.js'), 'createA2aRuntime');

/** Connects the elements inside it to an A2A agent. `src` is its base address, or that of its card. */
export class GhostA2a extends GhostConnection<GhostA2aOptions, A2aRuntime> {
  protected readonly backend: Backend<GhostA2aOptions, A2aRuntime> = {
    adapter,
    create: (options) => adapter.value!.createA2aRuntime(options),
  };
}

define('ghost-a2a', GhostA2a);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-a2a': GhostA2a;
  }
}
