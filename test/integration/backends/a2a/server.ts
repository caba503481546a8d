import { AgentCard } from '@a2a-js/sdk';
import { DefaultRequestHandler, InMemoryTaskStore } from '@a2a-js/sdk/server';
import { jsonRpcHandler, restHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import express from 'express';
import { listen } from '../support/loopback.js';
import { createModel } from '../support/model.js';
import { createExecutor } from './executor.js';

export interface AgentOptions {
  streaming?: boolean;
  binding?: 'JSONRPC' | 'HTTP+JSON';
  /** Speaks protocol 0.3 only. */
  legacy?: boolean;
  /** The origin that the card names. The default is the one that it was fetched from. */
  endpoint?: string;
}

/** The SDK's own server, with a scripted executor. */
export async function startServer({ streaming = true, binding = 'JSONRPC', legacy, endpoint }: AgentOptions = {}) {
  const model = createModel();
  const about = { name: 'Fixture', description: 'A scripted agent.', version: '1', capabilities: { streaming } };
  const cardFor = (url: string) => ({
    ...about,
    supportedInterfaces: [{ url, protocolBinding: binding, protocolVersion: legacy ? '0.3' : '1.0' }],
  });
  const legacyCardFor = (url: string) => {
    const modes = { defaultInputModes: ['text/plain'], defaultOutputModes: ['text/plain'] };
    return { ...about, ...modes, url, protocolVersion: '0.3.0', preferredTransport: binding, skills: [] };
  };

  const card = AgentCard.fromJSON(cardFor('/rpc'));
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), createExecutor(model));
  const handler = binding === 'JSONRPC' ? jsonRpcHandler : restHandler;
  const app = express();
  app.get(['/.well-known/agent-card.json', '/agents/one/.well-known/agent-card.json'], (request, response) => {
    const origin = endpoint ?? `http://${request.headers['x-forwarded-host'] ?? request.headers.host}`;
    response.json((legacy ? legacyCardFor : cardFor)(`${origin}/rpc`));
  });
  const userBuilder = UserBuilder.noAuthentication;
  app.use('/rpc', handler({ requestHandler, userBuilder, legacyCompat: { enabled: !!legacy } }));
  return { ...(await listen(app)), release: model.release, executions: model.executions };
}
