import { define } from '../../elements/shared/base/define.js';
import type { AiSdkRuntime, AiSdkRuntimeOptions } from '../adapters/ai-sdk/index.js';
import { GhostConnection, type Backend, type TagOptions } from './shared/connection.js';

export type GhostAiSdkOptions = TagOptions<AiSdkRuntimeOptions>;

/** Connects the elements inside it to an AI SDK chat route. */
export class GhostAiSdk extends GhostConnection<GhostAiSdkOptions, AiSdkRuntime> {
  protected readonly backend: Backend<GhostAiSdkOptions, AiSdkRuntime> = {
    load: async () => (await import('../adapters/ai-sdk/index.js')).createAiSdkRuntime,
    save: (runtime) => runtime.save(),
  };
}

define('ghost-ai-sdk', GhostAiSdk);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-ai-sdk': GhostAiSdk;
  }
}
