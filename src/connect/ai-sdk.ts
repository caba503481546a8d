import { property } from 'lit/decorators.js';
import { define } from '../../elements/shared/base/define.js';
import { lazy } from '../../elements/shared/lazy/lazy.js';
import type { AiSdkRuntime, AiSdkRuntimeOptions } from '../adapters/ai-sdk/index.js';
import { GhostConnection, type Backend, type TagOptions } from './shared/connection.js';

export type GhostAiSdkOptions = TagOptions<AiSdkRuntimeOptions>;

const adapter = lazy(() => import('../adapters/ai-sdk/index.js'), 'createAiSdkRuntime');

/** Connects the elements inside it to an AI SDK chat route. */
export class GhostAiSdk extends GhostConnection<GhostAiSdkOptions, AiSdkRuntime> {
  /** The server replays a thread's latest run at `GET {src}/{threadId}/stream`, so a cut reply is rejoined. */
  @property({ type: Boolean }) resumable = false;
  /** Takes attachments, and sends each inside its message. */
  @property({ type: Boolean, attribute: 'inline-files' }) inlineFiles = false;
  /** The names of the tools that ask the reader, with spaces between them. */
  @property({ attribute: 'question-tools' }) questionTools?: string;

  protected readonly backend: Backend<GhostAiSdkOptions, AiSdkRuntime> = {
    adapter,
    create: (options) => adapter.value!.createAiSdkRuntime(options),
    save: (runtime) => runtime.save(),
  };

  protected override attributeOptions() {
    const questionTools = this.questionTools?.match(/[^\s,]+/g) ?? undefined;
    return { resumable: this.resumable || undefined, inlineFiles: this.inlineFiles || undefined, questionTools };
  }
}

define('ghost-ai-sdk', GhostAiSdk);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-ai-sdk': GhostAiSdk;
  }
}
