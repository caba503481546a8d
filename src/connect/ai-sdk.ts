import { define } from '../../elements/shared/base/define.js';
import { lazy } from '../../elements/shared/lazy/lazy.js';
import type { AiSdkRuntime, AiSdkRuntimeOptions } from '../adapters/ai-sdk/index.js';
import { GhostConnection, type Backend, type TagOptions } from './shared/connection.js';

export type GhostAiSdkOptions = TagOptions<AiSdkRuntimeOptions>;

const adapter = lazy(() => import('../adapters/ai-sdk/index.js'), 'createAiSdkRuntime');

/** Connects the elements inside it to an AI SDK chat route. */
export class GhostAiSdk extends GhostConnection<GhostAiSdkOptions, AiSdkRuntime> {
  protected readonly backend: Backend<GhostAiSdkOptions, AiSdkRuntime> = {
    adapter,
    create: (options) => adapter.value!.createAiSdkRuntime(options),
    save: (runtime) => runtime.save(),
  };
}

define('ghost-ai-sdk', GhostAiSdk);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-ai-sdk': GhostAiSdk;
  }
}
