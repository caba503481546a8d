import { createServerConversation } from '../../../runtime/conversation/server/keeper.js';
import { assertUrlOrClient } from '../shared/server.js';
import { createManagedAgentDriver } from './driver.js';
import type { ManagedAgentRuntime, ManagedAgentRuntimeOptions } from './types.js';

/** Connects one Managed Agents session. */
export function createManagedAgentRuntime(options: ManagedAgentRuntimeOptions): ManagedAgentRuntime {
  assertUrlOrClient(options);
  return createServerConversation(options, createManagedAgentDriver).createRuntime();
}
