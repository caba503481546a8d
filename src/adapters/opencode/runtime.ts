import { createServerConversation } from '../../../runtime/conversation/server/keeper.js';
import { withStorage } from '../../threads/with-storage.js';
import { assertUrlOrClient } from '../shared/server.js';
import { createOpenCodeDriver } from './driver.js';
import type { OpenCodeRuntime, OpenCodeRuntimeOptions } from './types.js';

/** Connects one OpenCode session. */
export function createOpenCodeRuntime(options: OpenCodeRuntimeOptions): OpenCodeRuntime {
  assertUrlOrClient(options);
  const openDirectory = async (read: () => object) =>
    (await import('./directory.js')).createOpenCodeDirectory(read as () => OpenCodeRuntimeOptions);
  const backend = { name: 'opencode', address: options.url, scope: options.directory, openDirectory };
  return withStorage(backend, options, (given) =>
    createServerConversation(given, createOpenCodeDriver).createRuntime(),
  );
}
