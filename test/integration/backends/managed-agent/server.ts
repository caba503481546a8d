import Anthropic from '@anthropic-ai/sdk';
import { createManagedAgentRelay } from '@ghost-ui/core/adapters/managed-agent';
import { serve } from '../support/loopback.js';
import { createModel } from '../support/model.js';
import { API_KEY, startService } from './service.js';

export const SESSION = { agent: 'agent_fixture', environment_id: 'env_fixture' };

/** The relay, with the real client between it and the loopback service. */
export async function startServer() {
  const model = createModel();
  const service = await startService(model);
  const client = new Anthropic({ apiKey: API_KEY, baseURL: service.url });
  const relay = await serve(
    createManagedAgentRelay({ client, session: SESSION, authorize: () => true, onError: () => {} }),
  );
  return {
    url: relay.url,
    service,
    client,
    release: model.release,
    executions: model.executions,
    async close() {
      await relay.close();
      await service.close();
    },
  };
}
