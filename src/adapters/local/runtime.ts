import { createPageConversation } from '../../../runtime/conversation/page/keeper.js';
import { refuse } from '../../../runtime/error.js';
import { withStorage } from '../../threads/with-storage.js';
import { createGeneratorDriver } from './driver.js';
import type { GeneratorHost, LocalRun, LocalRuntime, LocalRuntimeOptions } from './types.js';

function createDriver(host: GeneratorHost<LocalRuntimeOptions>) {
  return createGeneratorDriver(host, (context, { run }) => run(context));
}

/** A store for your own endpoint, or for none: Ghost keeps the messages, and `run` writes each reply. */
export function createLocalRuntime(given: LocalRun | LocalRuntimeOptions): LocalRuntime {
  const options: LocalRuntimeOptions = typeof given === 'function' ? { run: given } : given;
  if (typeof options?.run !== 'function') refuse('invalid', 'Pass an async generator function, alone or as run.');
  return withStorage({ name: 'local' }, options, (stored) =>
    createPageConversation(stored, createDriver).createRuntime(),
  );
}
