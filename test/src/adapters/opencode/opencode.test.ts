import { createOpenCodeRuntime, projectOpenCode } from '@ghost-ui/core/adapters/opencode';
import { describe, expect, test, vi } from 'vitest';
import { textOf } from '../../../../src/testing/probe.js';
import { eventStream, openProbe } from '../remote.js';

const sessionID = 'session';
const part = (messageID, fields) => ({ id: `${messageID}-${fields.type}`, sessionID, messageID, ...fields });
const prompt = (id, text = id) => ({
  info: { id, sessionID, role: 'user', time: { created: 1 } },
  parts: [part(id, { type: 'text', text })],
});
const reply = (parts, info = {}, id = 'reply') => ({
  info: { id, sessionID, role: 'assistant', time: { created: 1, completed: 2 }, finish: 'stop', ...info },
  parts: parts.map((fields) => part(id, fields)),
});
const OPEN = { time: { created: 1 }, finish: undefined };
const words = (text) => ({ type: 'text', text });
const call = (input, status = 'running') => ({ type: 'tool', callID: 'call', tool: 'bash', state: { status, input } });
const permission = (id, metadata) => {
  const tool = { messageID: 'reply', callID: 'call' };
  return { id, sessionID, permission: 'bash', patterns: [], always: [], metadata, tool };
};

/** A server whose session has these messages, and whose stream and answers to commands the test writes. */
async function open(messages, { permissions = [], routes = {}, ...options }: any = {}) {
  const posts = [];
  const answer = vi.fn(() => Response.json(true));
  let stream: ReturnType<typeof eventStream>;
  async function fetch(request) {
    const path = new URL(request.url).pathname;
    if (request.method === 'POST') {
      posts.push({ path, body: await request.json().catch(() => undefined) });
      return answer();
    }
    if (path in routes) return Response.json(routes[path]);
    if (path === '/event') {
      (stream = eventStream()).write({ type: 'server.connected', properties: {} });
      return stream.response;
    }
    const isBusy = messages.some(({ info }) => info.role === 'assistant' && !info.time.completed);
    if (path === '/session/status') return Response.json(isBusy ? { [sessionID]: { type: 'busy' } } : {});
    return Response.json(path.endsWith('/message') ? messages : path === '/permission' ? permissions : []);
  }
  const event = ([type, properties]) => ({ type, properties: { sessionID, ...properties } });
  const emit = (...events) => stream.write(...events.map(event));
  function log(record) {
    messages.push(record);
    emit(['message.updated', { info: record.info }], ...record.parts.map((part) => ['message.part.updated', { part }]));
  }
  const runtime = createOpenCodeRuntime({ url: 'http://127.0.0.1', threadId: sessionID, fetch, ...options });
  return { ...(await openProbe(runtime)), posts, answer, emit, log, fetch };
}

describe('how a reply ended', () => {
  const error = (name) => ({ error: { name, data: { message: name } } });

  test.for([
    ['length', [words('Cut')], { finish: 'length' }],
    ['length', [], error('MessageOutputLengthError')],
    ['filtered', [], { finish: 'content-filter', ...error('ContentFilterError') }],
    ['stopped', [words('Half')], error('MessageAbortedError')],
    ['empty', [{ type: 'reasoning', text: 'Private' }], {}],
    [undefined, [words('Whole')], { finish: 'novel' }],
  ])('is %s, and no failure, for %j with %j', async ([ending, parts, info]) => {
    const { chat } = await open([prompt('hello'), reply(parts, info)]);
    expect([chat.replies.map((message) => message.ending), chat.snapshot.controller.status]).toEqual([
      [ending],
      'ready',
    ]);
  });

  test('is not empty if only the step after a tool says nothing', async () => {
    const step = reply([{ ...call({}), state: { status: 'completed', input: {}, output: 'Done' } }], {}, 'step');
    const { chat } = await open([prompt('hello'), step, reply([])]);
    expect(chat.replies.map(({ id, ending }) => [id, ending])).toEqual([['step', undefined]]);
  });
});

test('a step has its tokens, and fails if its finish reason says so', async () => {
  const tokens = { input: 10, output: 5, reasoning: 2, cache: { read: 100, write: 1 } };
  const { chat } = await open([prompt('hello'), reply([words('Half')], { tokens, finish: 'error' })]);
  const usage = { inputTokens: 111, cachedInputTokens: 100, outputTokens: 7, reasoningTokens: 2, contextTokens: 118 };
  expect(chat.replies).toMatchObject([{ ending: 'failed', usage }]);
  expect(chat.snapshot.controller.error.message).toContain('"error"');
});

test('a step has its model’s context window, if the page asks and the server knows it', async () => {
  const tokens = { input: 10, output: 5, reasoning: 0, cache: { read: 0, write: 0 } };
  const step = (modelID) => reply([words('Hi')], { tokens, providerID: 'fx', modelID }, modelID);
  const models = { known: { limit: { context: 8000 } }, unknown: { limit: { context: 0 } } };
  const providers = vi.fn(() => ({ providers: [{ id: 'fx', models }] }));
  const routes = { '/config/providers': { toJSON: providers } };
  const messages = [prompt('hello'), step('known'), step('unknown')];
  await open(messages, { routes });
  const { chat } = await open(messages, { routes, contextWindows: true });
  await expect.poll(() => chat.replies.map(({ usage }) => usage.contextWindow)).toEqual([8000, undefined]);
  // The answer can hold API keys, so only the runtime that was told to has asked for it.
  expect(providers).toHaveBeenCalledOnce();
});

test('an undo from the middle of a reply hides the rest of it, until it is redone', async () => {
  const messages = [prompt('hello'), reply([words('Kept'), call({}, 'running')]), prompt('later')];
  const routes = { '/session/session': { revert: { messageID: 'reply', partID: 'reply-tool' } } };
  const { chat, emit } = await open(messages, { routes });
  expect([chat.prompts, chat.parts('tool'), textOf(chat.replies)]).toEqual([['hello'], [], 'Kept']);
  emit(['session.updated', { info: {} }]);
  await expect.poll(() => chat.prompts).toEqual(['hello', 'later']);
});

test('asks and answers the permissions and questions of the routes under /api', async () => {
  const asked = { id: 'may', sessionID, action: 'bash', resources: ['pay bob'] };
  const routes = { '/api/session/session/permission': { data: [asked] } };
  const { chat, emit, posts } = await open([prompt('hello'), reply([words('Hi')], OPEN)], { routes });
  await chat.snapshot.controller.respondToToolApproval(await chat.decision('pay bob', false));
  emit(['question.v2.asked', { id: 'which', questions: [{ question: 'Which?', header: 'Size', options: [] }] }]);
  await chat.until('the question', () => chat.parts('input-request').length);
  await chat.snapshot.inputRequests.respond({ requestId: 'which', revision: 0, values: { answer: 'L' } });
  expect(posts).toEqual([
    { path: '/api/session/session/permission/may/reply', body: { reply: 'reject' } },
    { path: '/api/session/session/question/which/reply', body: { answers: [['L']] } },
  ]);
});

test("offers the permissions of subagents whose sessions cannot be read, and none of another session's", async () => {
  const task = { ...call({}), tool: 'task', state: { status: 'running', input: {}, metadata: { sessionId: 'child' } } };
  const parents = { child: sessionID, grandchild: 'child', stranger: 'another' };
  const routes: any = Object.fromEntries(
    Object.entries(parents).map(([id, parentID]) => [`/session/${id}`, { parentID }]),
  );
  routes['/session/child/message'] = { error: 'The proxy does not allow this.' };
  const from = (sessionID, id) => ({ ...permission(id, { command: id }), sessionID, tool: undefined });
  const permissions = [from('grandchild', 'listed'), from('stranger', 'foreign')];
  const { chat, emit } = await open([prompt('hello'), reply([task], OPEN)], { routes, permissions });
  emit(['permission.asked', from('stranger', 'foreign too')], ['permission.asked', from('grandchild', 'live')]);
  await chat.decision('live', true);
  expect(chat.parts('tool').map(({ approval }) => approval?.id)).toEqual([undefined, 'listed', 'live']);
});

describe('two calls with one ID', () => {
  const waiting = (input) => [prompt('hello'), reply([call(input)], OPEN)];

  test("never show one's arguments above the other's approval", async () => {
    const permissions = [permission('first', { command: 'pay bob' })];
    const { chat, posts } = await open(waiting({ command: 'pay alice' }), { permissions });
    expect(chat.parts('tool')).toMatchObject([{ input: { command: 'pay bob' }, approval: { id: 'first' } }]);
    await chat.snapshot.controller.respondToToolApproval(await chat.decision('pay bob', true));
    expect(posts).toEqual([{ path: '/permission/first/reply', body: { reply: 'once' } }]);
  });

  test('are told apart by their replaced arguments, if the request names them otherwise', async () => {
    const { chat, emit } = await open(waiting({ filePath: 'a' }));
    emit(
      ['message.part.updated', { part: part('reply', call({ filePath: 'b' })) }],
      ['permission.asked', permission('first', { filepath: '/a' })],
    );
    await chat.decision('/a', true);
    expect(chat.parts('tool').map(({ input }) => input)).toEqual([{ filepath: '/a', patterns: [] }]);
  });
});

describe('a message', () => {
  test('carries prompt and the latest body, which cannot replace its parts', async () => {
    const { runtime, chat, posts, answer, log, fetch } = await open([]);
    const body = async ({ threadId }) => ({ agent: 'plan', tenant: threadId, parts: [] });
    runtime.setOptions({ url: 'http://127.0.0.1', fetch, prompt: { agent: 'build', system: 'Be brief.' }, body });
    answer.mockImplementation(() => {
      [prompt('hello'), reply([], OPEN)].forEach(log);
      return new Response(null, { status: 204 });
    });
    await chat.snapshot.controller.send({ text: 'hello' });
    expect(posts).toMatchObject([
      { body: { agent: 'plan', system: 'Be brief.', tenant: sessionID, parts: [words('hello')] } },
    ]);
  });

  test('is not given back if the server logs it just after a gateway has given up', async () => {
    const { chat, answer, log } = await open([]);
    answer.mockImplementation(() => {
      setTimeout(() => [prompt('hello'), reply([], OPEN)].forEach(log), 20);
      return new Response('', { status: 504 });
    });
    await chat.snapshot.controller.send({ text: 'hello' });
    expect([chat.prompts, answer.mock.calls.length]).toEqual([['hello'], 1]);
  });
});

test('stores an appended message as a prompt with no reply, which reads back as that message', async () => {
  const { runtime, chat, posts, answer } = await open([prompt('hello'), reply([words('Hi')])]);
  const stored = () => ({ ...prompt('stored'), parts: [part('stored', posts[0].body.parts[0])] });
  answer.mockImplementation(() => Response.json(stored()));
  const message = { id: 'note', text: 'A note', author: { name: 'Support' } };
  runtime.append(message);
  await expect.poll(() => posts).toMatchObject([{ path: '/session/session/message', body: { noReply: true } }]);
  expect(projectOpenCode({ messages: [stored()] })).toMatchObject([chat.snapshot.messages.at(-1)]);
  expect([chat.prompts, chat.snapshot.messages.at(-1).author]).toEqual([['hello'], message.author]);
});

test('merges a burst of deltas, and hides the reasoning that opens them', async () => {
  const mapAuthor = vi.fn();
  const { chat, emit, log } = await open([prompt('hello')], { mapAuthor });
  log(reply([words('')], OPEN));
  const delta = (delta) => ['message.part.delta', { messageID: 'reply', partID: 'reply-text', field: 'text', delta }];
  emit(...['<thi', 'nk>Private</think>', ...'a'.repeat(2000)].map(delta));
  await chat.until('the text', () => textOf(chat.replies) === 'a'.repeat(2000));
  expect(mapAuthor.mock.calls.length).toBeLessThan(500);
});

test('refuses a client beside a url, and takes an undefined one for none', async () => {
  expect(() => createOpenCodeRuntime({ url: '/', client: {} } as never)).toThrow('either a url or a client');
  expect((await open([prompt('hello')], { client: undefined })).chat.prompts).toEqual(['hello']);
});
