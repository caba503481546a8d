import { property } from 'lit/decorators.js';
import { define } from '../../elements/shared/base/define.js';
import { lazy } from '../../elements/shared/lazy/lazy.js';
import type { LangGraphRuntime, LangGraphRuntimeOptions } from '../adapters/langgraph/index.js';
import { GhostConnection, type Backend, type TagOptions } from './shared/connection.js';

export type GhostLangGraphOptions = TagOptions<LangGraphRuntimeOptions>;

const adapter = lazy(() => import('../adapters/langgraph/index.js'), 'createLangGraphRuntime');

/** Connects the elements inside it to a LangGraph server. */
export class GhostLangGraph extends GhostConnection<GhostLangGraphOptions, LangGraphRuntime> {
  /** The graph's name or an assistant's ID. The default is `agent`. */
  @property({ attribute: 'assistant-id' }) assistantId?: string;

  protected readonly backend: Backend<GhostLangGraphOptions, LangGraphRuntime> = {
    adapter,
    create: (options) => adapter.value!.createLangGraphRuntime(options),
  };

  protected override attributeOptions() {
    return { assistantId: this.assistantId };
  }
}

define('ghost-langgraph', GhostLangGraph);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-langgraph': GhostLangGraph;
  }
}
