import { define } from '../../elements/shared/base/define.js';
import { lazy } from '../../elements/shared/lazy/lazy.js';
import type { AgUiOptions, AgUiRuntime } from '../adapters/ag-ui/index.js';
import { GhostConnection, type Backend, type TagOptions } from './shared/connection.js';

export type GhostAgUiOptions = TagOptions<AgUiOptions>;

const adapter = lazy(() => import('../adapters/ag-ui/index.js'), 'createAgUiRuntime');

/** Connects the elements inside it to an AG-UI agent. */
export class GhostAgUi extends GhostConnection<GhostAgUiOptions, AgUiRuntime> {
  protected readonly backend: Backend<GhostAgUiOptions, AgUiRuntime> = {
    adapter,
    create: (options) => adapter.value!.createAgUiRuntime(options),
    save: (runtime) => runtime.save(),
  };
}

define('ghost-ag-ui', GhostAgUi);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-ag-ui': GhostAgUi;
  }
}
