import { define } from '../../elements/shared/base/define.js';
import type { AgUiOptions, AgUiRuntime } from '../adapters/ag-ui/index.js';
import { GhostConnection, type Backend, type TagOptions } from './shared/connection.js';

export type GhostAgUiOptions = TagOptions<AgUiOptions>;

/** Connects the elements inside it to an AG-UI agent. */
export class GhostAgUi extends GhostConnection<GhostAgUiOptions, AgUiRuntime> {
  protected readonly backend: Backend<GhostAgUiOptions, AgUiRuntime> = {
    load: async () => (await import('../adapters/ag-ui/index.js')).createAgUiRuntime,
    save: (runtime) => runtime.save(),
  };
}

define('ghost-ag-ui', GhostAgUi);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-ag-ui': GhostAgUi;
  }
}
