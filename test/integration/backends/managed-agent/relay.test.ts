import Anthropic from '@anthropic-ai/sdk';
import { createManagedAgentRelay, createManagedAgentRuntime } from '@ghost-ui/core/adapters/managed-agent';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { Probe } from '../support/conformance.js';
import { serve } from '../support/loopback.js';
import { createHandler } from './example-relay.js';
import { SESSION, startServer } from './server.js';
import { API_KEY } from './service.js';

let server, relay;
beforeAll(async () => {
  server = await startServer();
  relay = await serve(createHandler(server.client, (request) => request.headers.get('x-user') ?? undefined));
});
afterAll(async () => {
  await relay.close();
  await server.close();
});

function post(sessionId, body, headers = {}) {
  return fetch(sessionId ? `${relay.url}?session=${sessionId}` : relay.url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'x-user': 'owner', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
}

const create = async () => (await (await post('', { type: 'create' })).json()).id;
const content = [{ type: 'text', text: 'manual' }];

function open(user, threadId?) {
  const runtime = createManagedAgentRuntime({ url: relay.url, threadId, headers: { 'x-user': user } });
  onTestFinished(runtime.dispose);
  return { runtime, chat: new Probe(runtime) };
}

test("serves a session to its owner alone, and closes the service's stream with the browser's", async () => {
  const { chat, runtime } = open('owner');
  await chat.echo();
  const id = runtime.getThreadId();
  const { chat: other } = open('other', id);
  expect(await other.until('a refusal', () => other.snapshot.controller.error)).toMatchObject({ code: 'http-403' });
  expect((await post(id, { type: 'user.interrupt' }, { 'x-user': 'other' })).status).toBe(403);
  await expect(open('').chat.snapshot.controller.send({ text: 'hello' })).rejects.toThrow('403');
  runtime.dispose();
  await expect.poll(() => server.service.sessions.get(id).listenerCount('event')).toBe(0);
});

test('lets the browser choose nothing but the fields of a command', async () => {
  const { id } = await (await post('', { type: 'create', agent: 'another', vault_ids: ['vault'] })).json();
  expect(server.service.posts.at(-1)).toEqual({ agent: 'agent_123', environment_id: 'env_123' });
  await post(id, { type: 'user.message', content: [{ ...content[0], extra: 1 }], betas: ['other'] });
  expect(server.service.posts.at(-1)).toEqual({ events: [{ type: 'user.message', content }] });
});

test.for([
  [400, { type: 'system.message', content }],
  [400, { type: 'user.tool_result', tool_use_id: 'call', content }],
  [400, { type: 'user.tool_confirmation', tool_use_id: 'call', result: 'maybe' }],
  [400, { type: 'user.message', content: [{ type: 'document', source: { type: 'file', file_id: 'file' } }] }],
  [400, 'not JSON'],
  [403, { type: 'user.custom_tool_result', custom_tool_use_id: 'call', content }],
  [413, { type: 'user.message', content: [{ type: 'text', text: 'x'.repeat(1024 * 1024) }] }],
  [415, { type: 'user.interrupt' }, { 'content-type': 'text/plain' }],
])('refuses with %i (case %#)', async ([status, body, headers]) => {
  const id = await create();
  server.service.sessions.get(id).append({ id: 'call', type: 'agent.custom_tool_use', name: 'charge', input: {} });
  const before = server.service.posts.length;
  expect((await post(id, body, headers)).status).toBe(status);
  expect(server.service.posts).toHaveLength(before);
});

test("sends the browser neither the key nor the agent's configuration", async () => {
  const id = await create();
  const session = server.service.sessions.get(id);
  const configure = () => {
    session.append({ type: 'session.updated', agent: { system: 'private' } });
    session.append({ type: 'system.message', content: [{ type: 'text', text: 'private' }] });
  };
  configure();
  const response = await fetch(`${relay.url}?session=${id}`, { headers: { 'x-user': 'owner' } });
  configure();
  session.idle({ type: 'end_turn' });
  let received = JSON.stringify([...response.headers]);
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    if ((received += text).includes('end_turn')) break;
  }
  expect(received.match(/session\.updated/g)).toHaveLength(2);
  expect(received).not.toMatch(new RegExp(`private|${API_KEY}`));
});

test('reports a wrong key to the server, and not as a reason for the user to sign in', async () => {
  const onError = vi.fn();
  const client = new Anthropic({ apiKey: 'wrong', baseURL: server.service.url });
  const handle = createManagedAgentRelay({ client, session: SESSION, authorize: () => true, onError });
  const response = await handle(new Request(`${relay.url}?session=any`));
  expect([response.status, await response.json()]).toEqual([
    502,
    { message: 'The agent service answered with HTTP 401.' },
  ]);
  expect(onError).toHaveBeenCalledWith(expect.objectContaining({ status: 401 }));
});
