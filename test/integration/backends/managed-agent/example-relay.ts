import type Anthropic from '@anthropic-ai/sdk';
import { createManagedAgentRelay } from '@ghost-ui/core/adapters/managed-agent';

export function createHandler(client: Anthropic, userOf: (request: Request) => string | undefined) {
  // Keep this in your database.
  const owners = new Map<string, string | undefined>();
  return createManagedAgentRelay({
    client,
    session: { agent: 'agent_123', environment_id: 'env_123' },
    authorize(request, sessionId) {
      const user = userOf(request);
      return !!user && (!sessionId || owners.get(sessionId) === user);
    },
    onCreate: (request, sessionId) => owners.set(sessionId, userOf(request)),
  });
}
