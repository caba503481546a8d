// Streams of protocol 0.3, written from the source of Google's ADK and of Strands.
import { createA2aRuntime } from '@ghost-ui/core/adapters/a2a';
import { describe, expect, test } from 'vitest';
import { eventStream, openProbe } from '../remote.js';

const url = 'http://127.0.0.1';
const ids = { taskId: 'task', contextId: 'context' };
let messages = 0;

const partOf = (part) => (typeof part === 'string' ? { kind: 'text', text: part } : part);
const said = (...parts) => ({ kind: 'message', role: 'agent', messageId: `m${messages++}`, parts: parts.map(partOf) });
const status = (state, message?, metadata?) => ({
  kind: 'status-update',
  ...ids,
  status: { state, message },
  metadata,
});
const working = (...parts) => status('working', said(...parts));
const artifact = (parts, fields = {}, append = false) => ({
  kind: 'artifact-update',
  ...ids,
  append,
  artifact: { artifactId: 'result', parts: parts.map(partOf), ...fields },
});
const task = (state, fields = {}) => ({ kind: 'task', id: 'task', contextId: 'context', status: { state }, ...fields });
const DONE = status('completed');

/** Sends a message to an agent that answers each with the next list of results. */
async function ask(
  answers,
  { cardPath = 'agent-card.json', card = { protocolVersion: '0.3.0' }, ...options }: any = {},
) {
  const sent = [];
  let results = [];
  async function fetch(address, { body }) {
    if (!body && !address.endsWith(`/.well-known/${cardPath}`)) return new Response('', { status: 404 });
    const fields = { name: 'Agent', description: '', version: '1', url, capabilities: { streaming: true }, skills: [] };
    if (!body) return Response.json({ ...fields, defaultInputModes: ['text'], defaultOutputModes: ['text'], ...card });
    const { id, method, params } = JSON.parse(body);
    const stored = task('', { status: results.at(-1)?.status });
    if (method === 'tasks/get') return Response.json({ jsonrpc: '2.0', id, result: stored });
    results = answers.shift();
    sent.push(params.message);
    const stream = eventStream();
    stream.write(...results.map((result) => ({ jsonrpc: '2.0', id, result })));
    return stream.response;
  }
  const { chat } = await openProbe(createA2aRuntime({ url, fetch, ...options }));
  await chat.snapshot.controller.send({ text: '2 + 2?' });
  await chat.idle();
  return { chat, sent, reply: chat.replies[0] };
}

const textsOf = async (results, options?) => (await ask([results], options)).reply.parts.map(({ text }: any) => text);

test('marks a named artifact for the panel, chunk after chunk, and shows repeated data once', async () => {
  const data = { kind: 'data', data: { total: 4 } };
  const report = [artifact(['It is'], { name: 'Report' }), artifact([' 4.'], {}, true)];
  const { reply } = await ask([[...report, working(data), artifact([data], { artifactId: 'sum' }), DONE]]);
  expect(reply.parts).toMatchObject([{ text: 'It is 4.', artifact: 'Report' }, { data: { total: 4 } }]);
});

describe('ADK', () => {
  const thought = (text) => ({ kind: 'text', text, metadata: { adk_thought: true } });
  const data = (adk_type, data) => ({ kind: 'data', data, metadata: { adk_type } });
  const tokens = (promptTokenCount) => ({ adk_usage_metadata: { promptTokenCount, candidatesTokenCount: 5 } });
  const answer = [thought('Private.'), 'It is 4.'];

  test('shows once the answer that its artifact repeats, and its thoughts only as reasoning', async () => {
    const results = () => [working(...answer), artifact(answer), DONE];
    expect(await textsOf(results())).toEqual(['It is 4.']);
    const { reply } = await ask([results()], { classifyReasoning: () => 'summary' });
    expect(reply.parts.map(({ type }) => type)).toEqual(['reasoning', 'text']);
  });

  test('keeps thoughts apart from the text in the chunks of an artifact, and out of a question', async () => {
    const chunks = [artifact([thought('Private.')]), artifact(['It is'], {}, true), artifact([' 4.'], {}, true)];
    const { reply } = await ask([[...chunks, status('input-required', said(thought('Private.'), 'More?'))]]);
    expect(reply.parts).toMatchObject([{ text: 'It is 4.' }, { prompt: 'More?' }]);
  });

  test('shows once what it streams as tokens, then whole, then as an artifact, and counts it once', async () => {
    const partial = [thought('Priv'), thought('ate'), thought('.'), 'It', ' is', ' 4.'];
    const streamed = partial.map((part) => status('working', said(part), tokens(1)));
    const { reply } = await ask([
      [...streamed, status('working', said(...answer), tokens(10)), artifact(answer), DONE],
    ]);
    expect(reply).toMatchObject({ parts: [{ text: 'It is 4.' }], usage: { inputTokens: 10, outputTokens: 5 } });
  });

  test('gives calls, pictures, sources and the tokens of all its steps', async () => {
    const web = { uri: 'https://example.com/sums', title: 'Sums' };
    const picture = { kind: 'file', file: { bytes: 'AAAA', mimeType: 'image/png' } };
    const report = { ...tokens(20), adk_grounding_metadata: { groundingChunks: [{ web }, { web }, {}] } };
    const { reply } = await ask([
      [
        status('working', said(data('function_call', { id: 'c', name: 'add', args: { a: 2 } })), tokens(10)),
        working(data('function_response', { id: 'c', name: 'add', response: { result: 4 } })),
        status('working', said('It is 4.', picture), report),
        artifact(['It is 4.', picture]),
        DONE,
      ],
    ]);
    expect(reply.parts).toMatchObject([
      { type: 'tool', toolName: 'add', state: 'output', input: { a: 2 }, output: { result: 4 } },
      { text: 'It is 4.' },
      { type: 'file', url: 'data:image/png;base64,AAAA' },
      { type: 'source', url: web.uri, title: 'Sums' },
    ]);
    expect(reply.usage).toEqual({ inputTokens: 30, outputTokens: 10, contextTokens: 25 });
  });
});

describe("ADK's confirmations", () => {
  const data = (adk_type, data) => ({ kind: 'data', data, metadata: { adk_type } });
  const name = 'adk_request_confirmation';
  const call = (to) => ({ id: `call-${to}`, name: 'pay', args: { to } });
  const result = (to, response) => data('function_response', { id: `call-${to}`, name: 'pay', response });
  const request = (to) =>
    data('function_call', {
      id: `ask-${to}`,
      name,
      args: { originalFunctionCall: call(to), toolConfirmation: { hint: 'For good.' } },
    });
  const pause = (...people) => [
    working(...people.map((to) => data('function_call', call(to)))),
    working(...people.map(request)),
    working(...people.map((to) => result(to, { error: 'This needs confirming.' }))),
    status('input-required', said(...people.map(request))),
  ];

  test('are approvals, which are sent together and then get their results', async () => {
    const results = working(result('alice', { paid: true }), result('bob', { error: 'Rejected.' }));
    const { chat, sent, reply } = await ask([pause('alice', 'bob'), [results, working('Paid one.'), DONE]]);
    const pending = { state: 'approval', toolName: 'pay', approval: { description: 'For good.', takesReason: false } };
    expect(reply.parts).toMatchObject([pending, pending]);
    await chat.decide('alice', true);
    expect(sent).toHaveLength(1);
    await chat.decide('bob', false);
    await chat.finished('Paid one.');
    expect(sent[1]).toMatchObject({
      taskId: 'task',
      parts: [
        data('function_response', { id: 'ask-alice', name, response: { confirmed: true } }),
        data('function_response', { id: 'ask-bob', name, response: { confirmed: false } }),
      ],
    });
    expect(chat.parts('tool')).toMatchObject([
      { state: 'output', output: { paid: true }, approval: { state: 'approved' } },
      { state: 'cancelled', approval: { state: 'denied' } },
    ]);
    expect(chat.prompts).toEqual(['2 + 2?']);
  });

  test('are passed by a message, which starts another task', async () => {
    const { chat, sent } = await ask([pause('alice'), [said('Fine.')]]);
    await chat.snapshot.controller.send({ text: 'Never mind' });
    await chat.finished('Fine.');
    expect([sent[1].taskId || undefined, chat.tool('alice').state]).toEqual([undefined, 'cancelled']);
  });
});

describe('Strands', () => {
  const stream = (...tokens) => tokens.map((token) => working(token));

  test.for([
    [['It ', 'is ', '4.'], 'It is 4.\n', ['It is 4.']],
    [['Hel', 'lo', ',', ' ha', ' ha', '!'], 'Hello, ha ha!\n', ['Hello, ha ha!']],
    [['答', '案', '是', '四'], '答案是四\n', ['答案是四\n']],
    [['I', ' will', ' add.', 'It', ' is', ' 4.'], 'It is 4.\n', ['I will add.', 'It is 4.\n']],
  ] as const)('joins the tokens %j, and shows once what its artifact repeats', async ([tokens, whole, texts]) => {
    expect(await textsOf([...stream(...tokens), artifact([whole], { name: 'agent_response' }), DONE])).toEqual(texts);
  });

  test('takes each token once, although a snapshot lists them again', async () => {
    const tokens = stream('It', ' is', ' 4', '.');
    const history = tokens.map(({ status }) => status.message);
    const results = [...tokens.slice(0, 2), task('working', { history: history.slice(0, 3) }), ...tokens.slice(2)];
    expect(await textsOf([...results, task('completed', { history })])).toEqual(['It is 4.']);
  });

  test('answers each interrupt by its ID', async () => {
    const interrupts = ['refund', 'email'].map((name) => ({ interruptId: `id-${name}`, name }));
    const question = (list) => status('input-required', said('Go on?', { kind: 'data', data: { interrupts: list } }));
    const { chat, sent, reply } = await ask([[question(interrupts)], [question([interrupts[1]])], [DONE]]);
    expect(reply.parts).toMatchObject([{ prompt: 'Go on?', fields: [{ label: 'refund' }, { label: 'email' }] }]);
    await chat.snapshot.inputRequests.respond({
      requestId: 'task',
      revision: 0,
      values: { answer: 'y', answer2: '?' },
    });
    await chat.idle('the next question', () => chat.parts('input-request').length === 2);
    await chat.snapshot.controller.send({ text: 'n' });
    expect(sent.slice(1).map(({ parts }) => parts.map(({ data }) => data.interruptResponse))).toEqual([
      [
        { interruptId: 'id-refund', response: 'y' },
        { interruptId: 'id-email', response: '?' },
      ],
      [{ interruptId: 'id-email', response: 'n' }],
    ]);
    expect(chat.prompts.at(-1)).toBe('n');
  });
});

test('notes of progress stay paragraphs, and an artifact that only ends like one stays too', async () => {
  const notes = ['Searching', 'reading results', '...still here', 'The sum is 4'];
  expect(await textsOf([...notes.map((note) => working(note)), artifact(['4']), DONE])).toEqual([...notes, '4']);
});

test('shows once a closing message that repeats the artifact, but keeps two artifacts that are alike', async () => {
  const results = [artifact(['4']), artifact(['4'], { artifactId: 'check' }), status('completed', said('4'))];
  expect(await textsOf(results)).toEqual(['4', '4']);
});

test.for([{}, { protocolVersion: '0.2.5' }])('finds a card from before 0.3, with %j', async (card) => {
  expect(await textsOf([said('Hi')], { cardPath: 'agent.json', card })).toEqual(['Hi']);
});
