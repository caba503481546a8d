import { createServerConversation } from '../../../runtime/conversation/server/keeper.js';
import { assertUrlOrClient } from '../shared/server.js';
import { createOpenCodeDriver } from './driver.js';
import type { OpenCodeRuntime, OpenCodeRuntimeOptions } from './types.js';

/** Connects one OpenCode session. */
export function createOpenCodeRuntime(options: OpenCodeRuntimeOptions): OpenCodeRuntime {
  assertUrlOrClient(options);
  return createServerConversation(options, createOpenCodeDriver).createRuntime();
}
