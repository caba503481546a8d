import { createPageConversation } from '../../../runtime/conversation/page/keeper.js';
import type { PageHost } from '../../../runtime/conversation/driver.js';
import { refuse } from '../../../runtime/error.js';
import type { CapabilityName } from '../../../runtime/model/capabilities.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { createGeneratorDriver, type Generate } from './driver.js';
import type { GeneratorOptions, GeneratorRuntime, LocalRun, LocalRuntime, LocalRuntimeOptions } from './types.js';

export function createGeneratorRuntime<Options extends GeneratorOptions>(
  options: Options,
  generate: Generate<Options>,
  lacks: readonly CapabilityName[] = [],
): GeneratorRuntime<Options> {
  const createDriver = (host: PageHost<ChatMessage, Options, object>) => createGeneratorDriver(host, generate, lacks);
  return createPageConversation(options, createDriver).createRuntime();
}

/** A store for your own endpoint, or for none: Ghost keeps the messages, and `run` writes each reply. */
export function createLocalRuntime(given: LocalRun | LocalRuntimeOptions): LocalRuntime {
  const options: LocalRuntimeOptions = typeof given === 'function' ? { run: given } : given;
  if (typeof options?.run !== 'function') refuse('invalid', 'Pass an async generator function, alone or as run.');
  return createGeneratorRuntime(options, (context, latest) => latest.run(context));
}
