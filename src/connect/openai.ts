import { property } from 'lit/decorators.js';
import { define } from '../../elements/shared/base/define.js';
import { lazy } from '../../elements/shared/lazy/lazy.js';
import type { OpenAiRuntime, OpenAiRuntimeOptions } from '../adapters/openai/index.js';
import { GhostConnection, type Backend, type TagOptions } from './shared/connection.js';

export type GhostOpenAiOptions = TagOptions<OpenAiRuntimeOptions>;

const adapter = lazy(() => import('../adapters/openai/index.js'), 'createOpenAiRuntime');

/** Connects the elements inside it to an OpenAI-compatible endpoint. */
export class GhostOpenAi extends GhostConnection<GhostOpenAiOptions, OpenAiRuntime> {
  /** `responses` is OpenAI's Responses API. The default is `chat`, for chat completions. */
  @property() api?: 'chat' | 'responses';
  /** The model's name. It can be left out for a server that chooses one. */
  @property() model?: string;
  /** Instructions that are sent before the thread, and never shown in it. */
  @property() system?: string;

  protected readonly backend: Backend<GhostOpenAiOptions, OpenAiRuntime> = {
    adapter,
    create: (options) => adapter.value!.createOpenAiRuntime(options),
    save: (runtime) => runtime.save(),
  };

  protected override attributeOptions() {
    return { api: this.api, model: this.model, system: this.system };
  }
}

define('ghost-openai', GhostOpenAi);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-openai': GhostOpenAi;
  }
}
