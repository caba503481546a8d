import { property } from 'lit/decorators.js';
import { define } from '../../elements/shared/base/define.js';
import { lazy } from '../../elements/shared/lazy/lazy.js';
import type { OpenCodeRuntime, OpenCodeRuntimeOptions } from '../adapters/opencode/index.js';
import { GhostConnection, type Backend, type TagOptions } from './shared/connection.js';
import { defined } from './shared/settings.js';

export type GhostOpenCodeOptions = TagOptions<Extract<OpenCodeRuntimeOptions, { url: string }>>;

const adapter = lazy(() => import('../adapters/opencode/index.js'), 'createOpenCodeRuntime');

/** Connects the elements inside it to an OpenCode server. */
export class GhostOpenCode extends GhostConnection<GhostOpenCodeOptions, OpenCodeRuntime> {
  /** The project's folder on the server. A change starts a new client. */
  @property() directory?: string;
  /** The agent that answers, such as `plan`. */
  @property() agent?: string;
  /** The provider and the model, as `provider/model`. */
  @property() model?: string;

  protected readonly backend: Backend<GhostOpenCodeOptions, OpenCodeRuntime> = {
    adapter,
    create: (options) => adapter.value!.createOpenCodeRuntime(options),
  };

  protected override scope() {
    return (this.directory ?? this.options?.directory) || undefined;
  }

  protected override attributeOptions() {
    const [providerID, ...path] = this.model?.split('/') ?? [];
    const model = providerID ? { providerID, modelID: path.join('/') } : undefined;
    return { directory: this.directory, prompt: { ...this.options?.prompt, ...defined({ agent: this.agent, model }) } };
  }
}

define('ghost-opencode', GhostOpenCode);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-opencode': GhostOpenCode;
  }
}
