import { createServerConversation } from '../../../runtime/conversation/server/keeper.js';
import { withStorage } from '../../threads/with-storage.js';
import { assertUrlOrClient } from '../shared/server.js';
import { createA2aDriver } from './driver.js';
import type { A2aRuntime, A2aRuntimeOptions } from './types.js';

/** Connects one A2A context. */
export function createA2aRuntime(options: A2aRuntimeOptions): A2aRuntime {
  assertUrlOrClient(options);
  return withStorage({ name: 'a2a', address: options.url }, options, (given) =>
    createServerConversation(given, createA2aDriver).createRuntime(),
  );
}
