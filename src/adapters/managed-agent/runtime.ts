import { createServerConversation } from '../../../runtime/conversation/server/keeper.js';
import { withStorage } from '../../threads/with-storage.js';
import { assertUrlOrClient } from '../shared/server.js';
import { createManagedAgentDriver } from './driver.js';
import type { ManagedAgentRuntime, ManagedAgentRuntimeOptions } from './types.js';

/** Connects one Managed Agents session. */
export function createManagedAgentRuntime(options: ManagedAgentRuntimeOptions): ManagedAgentRuntime {
  assertUrlOrClient(options);
  return withStorage({ name: 'managed-agent', address: options.url }, options, (given) =>
    createServerConversation(given, createManagedAgentDriver).createRuntime(),
  );
}
