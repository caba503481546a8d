import { createManagedAgentRelay, createManagedAgentRuntime } from '@ghost-ui/core/adapters/managed-agent';
import { expect, onTestFinished, test, vi } from 'vitest';
import { textOf } from '../../../../src/testing/probe.js';
import { startServer } from '../../../integration/backends/managed-agent/server.js';
import { describeOnLoopback, eventStream, openProbe } from '../remote.js';

describeOnLoopback('managed-agent', startServer, {
  open: createManagedAgentRuntime,
  runsWhileAsking: true,
  lacks: {
    reasoning: 'The service reports that the model is thinking, but no content.',
    finishReasons: 'The service reports no length limit.',
    repeatedMessageIds: 'The service gives each event its ID.',
    retry: 'The server cannot regenerate a reply.',
  },
});

const text = (text) => [{ type: 'text', text }];

/** A relay whose session has these events, and whose stream the test writes. */
async function open(events = [], options = {}) {
  const stream = eventStream();
  const posts = [];
  stream.write({ type: 'replay', events, archived: false, running: false });
  async function fetch(_, { body }) {
    if (!body) return stream.response;
    posts.push(JSON.parse(body));
    return Response.json({ events: [{ ...posts.at(-1), id: `post-${posts.length}`, processed_at: '2026-01-01' }] });
  }
  const runtime = createManagedAgentRuntime({ url: '/relay', threadId: 'session', fetch, ...options });
  return { ...(await openProbe(runtime)), stream, posts, fetch };
}

test('sends the latest body with a message, and nothing of an appended one', async () => {
  const { runtime, chat, posts, fetch } = await open();
  runtime.append({ id: 'welcome', text: 'Welcome' });
  runtime.setOptions({ url: '/relay', fetch, body: ({ threadId }) => ({ threadId, type: 'ignored' }) });
  await chat.snapshot.controller.send({ text: 'Hello' });
  expect(posts).toEqual([{ threadId: 'session', type: 'user.message', content: text('Hello') }]);
  expect(chat.snapshot.messages.map(({ id }) => id)).toEqual(['welcome', 'post-1']);
});

test('merges a burst of deltas', async () => {
  const mapAuthor = vi.fn();
  const prompt = { id: 'prompt', type: 'user.message', content: text('Hi'), processed_at: '2026-01-01' };
  const { chat, stream } = await open([prompt], { mapAuthor });
  const delta = { type: 'event_delta', event_id: 'reply', delta: { index: 0, content: text('a')[0] } };
  stream.write({ type: 'event_start', event: { id: 'reply', type: 'agent.message' } }, ...Array(2000).fill(delta));
  await chat.until('the text', () => textOf(chat.replies).length === 2000);
  expect(mapAuthor.mock.calls.length).toBeLessThan(500);
});

test("gives inputRequests the answer to the application's own question", async () => {
  const respond = vi.fn();
  const mapInputRequest = () => ({
    type: 'input-request',
    requestId: 'own',
    revision: 0,
    prompt: '?',
    state: 'pending',
  });
  const call = { id: 'call', type: 'agent.custom_tool_use', name: 'pick', input: {} };
  const { chat, posts } = await open([call], { mapInputRequest, inputRequests: { respond } });
  await chat.snapshot.inputRequests.respond({ requestId: 'own', revision: 0, values: { answer: 'a' } });
  expect([respond.mock.calls.length, posts]).toEqual([1, []]);
});

test('refuses a client beside a url', () => {
  expect(() => createManagedAgentRuntime({ url: '/relay', client: {} } as never)).toThrow('either a url or a client');
});

const requestEnd = (id, input_tokens) => ({
  id,
  type: 'span.model_request_end',
  model_usage: { input_tokens, output_tokens: 5, cache_read_input_tokens: 100, cache_creation_input_tokens: 0 },
});

test("gives a tool's pictures and search results, and the tokens of each model request", async () => {
  const picture = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };
  const found = { type: 'search_result', source: 'https://example.com', title: 'Example', content: text('Found') };
  const { chat } = await open([
    { id: 'start-1', type: 'span.model_request_start' },
    { id: 'call', type: 'agent.tool_use', name: 'search', input: {} },
    requestEnd('end-1', 1),
    { id: 'result', type: 'agent.tool_result', tool_use_id: 'call', content: [picture, found] },
    { id: 'start-2', type: 'span.model_request_start' },
    requestEnd('end-2', 2),
    { id: 'reply', type: 'agent.message', content: text('Done') },
  ]);
  expect(chat.replies.map(({ usage }) => usage.inputTokens)).toEqual([101, 102]);
  expect(chat.replies[0].parts).toMatchObject([
    { type: 'tool', output: [found] },
    { type: 'file', url: 'data:image/png;base64,AAAA' },
    { type: 'source', url: 'https://example.com', title: 'Example' },
  ]);
});

/** Reads the frames of a relay for a session whose stream stays silent. */
async function openSilentRelay(options = {}) {
  async function stream(_id, _parameters, { signal }) {
    const next = () => new Promise((resolve) => signal.addEventListener('abort', () => resolve({ done: true })));
    return { controller: new AbortController(), [Symbol.asyncIterator]: () => ({ next }) };
  }
  const sessions = { retrieve: async () => ({}), events: { stream, list: () => [requestEnd('end', 1)] } };
  const handle = createManagedAgentRelay({
    client: { beta: { sessions } },
    authorize: () => true,
    ...options,
  } as never);
  const reader = (await handle(new Request('http://127.0.0.1/?session=a'))).body.getReader();
  return { next: async () => new TextDecoder().decode((await reader.read()).value), leave: () => reader.cancel() };
}

test('the relay keeps a silent stream alive until its reader leaves', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { next, leave } = await openSilentRelay();
  await next();
  await vi.advanceTimersByTimeAsync(30_000);
  expect([await next(), await next()]).toEqual([':\n\n', ':\n\n']);
  await leave();
  await vi.advanceTimersByTimeAsync(0);
  expect(vi.getTimerCount()).toBe(0);
});

test.for([false, true])('the relay tells of tokens only with sendUsage (%s)', async (sendUsage) => {
  const { next, leave } = await openSilentRelay({ sendUsage });
  expect((await next()).includes('input_tokens')).toBe(sendUsage);
  await leave();
});

test('with a client, refuses fields that would be dropped, unless a body function reads them', async () => {
  const server = await startServer();
  onTestFinished(() => server.close());
  const options = { client: server.client, session: { agent: 'agent', environment_id: 'environment' } };
  const { runtime, chat } = await openProbe(createManagedAgentRuntime(options));
  const message = { text: 'echo one', fields: { model: 'deep' } };
  await expect(chat.snapshot.controller.send(message)).rejects.toMatchObject({
    code: 'unsupported',
    message: expect.stringContaining('"model"'),
  });
  expect(chat.snapshot.messages).toEqual([]);
  const body = vi.fn(() => ({}));
  runtime.setOptions({ ...options, body });
  await chat.snapshot.controller.send(message);
  expect(body).toHaveBeenCalledWith(expect.objectContaining({ fields: message.fields }));
});
