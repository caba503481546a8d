import { setImmediate } from 'node:timers/promises';
import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { createUIMessageStreamResponse } from 'ai';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Probe, textOf } from '../../../../src/testing/probe.js';

// Streams that `streamText` writes only by accident, chunk by chunk through the real client.

const say = (delta) => [
  { type: 'text-start', id: 't' },
  { type: 'text-delta', id: 't', delta },
  { type: 'text-end', id: 't' },
];
const START = { type: 'start', messageId: 'a' };
const FINISH = { type: 'finish' };
const ASK = [
  { type: 'tool-input-available', toolCallId: 'call', toolName: 'deploy', input: { target: 'staging' } },
  { type: 'tool-approval-request', toolCallId: 'call', approvalId: 'approval' },
];

async function open(options = {}) {
  const streams = [];
  const fetch = vi.fn(async () =>
    createUIMessageStreamResponse({
      stream: new ReadableStream({ start: (controller) => void streams.push(controller) }),
    }),
  );
  const runtime = createAiSdkRuntime({ url: '/api/chat', fetch, ...options });
  onTestFinished(runtime.dispose);
  const chat = new Probe(runtime);
  async function write(request: number, chunks, { end = true } = {}) {
    await expect.poll(() => streams[request]).toBeDefined();
    for (const chunk of chunks) streams[request].enqueue(chunk);
    if (!end) return;
    streams[request].close();
    await chat.idle();
  }
  await chat.snapshot.controller.send({ text: 'Hello' });
  return { runtime, chat, fetch, write };
}

test.for([
  ['between two parts', [START, ...say('So far')], 'error', 'disconnected'],
  ['by hand, inside a text', say('So far').slice(0, 2), 'error', 'disconnected'],
  ['by hand, with neither start nor finish', say('So far'), 'complete', undefined],
  ["with the server's abort", [START, ...say('So far'), { type: 'abort' }], 'stopped', undefined],
  ['with the finish reason error', [START, ...say('So far'), { ...FINISH, finishReason: 'error' }], 'error', undefined],
  ['with an error', [START, ...say('So far'), { type: 'error', errorText: 'Overloaded' }], 'error', undefined],
])('a stream that ends %s keeps its text and tells its outcome', async ([, chunks, status, code]) => {
  const { chat, write } = await open();
  await write(0, chunks);
  const { controller } = chat.snapshot;
  expect([textOf(chat.replies), chat.replies[0].status, controller.error?.code]).toEqual(['So far', status, code]);
  expect(controller.status).toBe(status === 'error' ? 'error' : 'ready');
});

test('an answer that is no message stream names the address', async () => {
  const { chat } = await open({ fetch: async () => Response.json({ reply: 'Hi' }) });
  await chat.idle();
  expect(chat.snapshot.controller.error).toEqual({ code: 'not-an-api', message: expect.stringContaining('/api/chat') });
});

test('a replay that does not name its message replaces the cut reply', async () => {
  const { chat, write } = await open({ resumable: true });
  await write(0, [{ type: 'start' }, ...say('So')]);
  await Promise.all([
    chat.snapshot.controller.reconnect(),
    write(1, [{ type: 'start' }, ...say('So far'), FINISH], { end: true }),
  ]);
  await chat.finished('So far');
});

test('a data part is replaced in place by its ID, and a transient one reaches only onData', async () => {
  const onData = vi.fn();
  const { chat, write } = await open({ chatOptions: { onData } });
  const progress = (data) => ({ type: 'data-progress', id: 'p', data });
  await write(0, [
    START,
    progress(1),
    ...say('Hi'),
    progress(2),
    { type: 'data-toast', data: 'Saved', transient: true },
    FINISH,
  ]);
  expect(chat.replies[0].parts).toMatchObject([{ type: 'data', id: 'p', name: 'progress', data: 2 }, { type: 'text' }]);
  expect(onData).toHaveBeenLastCalledWith(expect.objectContaining({ data: 'Saved' }));
});

test('a decision that is made while the stream is open is sent when it ends', async () => {
  const { chat, fetch, write } = await open();
  await write(0, [START, ...ASK], { end: false });
  const decision = await chat.decision('staging', true);
  await chat.snapshot.controller.respondToToolApproval(decision);
  expect(chat.tool('staging').approval.unconfirmed.stage).toBe('held');
  await Promise.all([write(0, [...say('May I?'), FINISH]), write(1, [START, FINISH])]);
  const { parts } = JSON.parse(fetch.mock.calls[1][1].body).messages[1];
  expect(parts).toMatchObject([
    { state: 'approval-responded', approval: { id: 'approval', approved: true } },
    { text: 'May I?' },
  ]);
  expect(fetch).toHaveBeenCalledTimes(2);
});

test('a decision that waits for the stream is dropped with its thread', async () => {
  const { runtime, chat, fetch, write } = await open();
  await write(0, [START, ...ASK], { end: false });
  await chat.snapshot.controller.respondToToolApproval(await chat.decision('staging', true));
  runtime.dispose();
  await runtime.chat.stop();
  await setImmediate();
  expect(fetch).toHaveBeenCalledOnce();
});

test.for([START, { type: 'start' }])(
  'an approval is not asked for again once the server has begun with %j',
  async (start) => {
    const { chat, write } = await open();
    await write(0, [START, ...ASK, FINISH]);
    await Promise.all([
      chat.snapshot.controller.respondToToolApproval(await chat.decision('staging', true)),
      write(1, [start]),
    ]);
    await chat.idle();
    expect(chat.snapshot.controller.error.code).toBe('disconnected');
    expect(chat.tool('staging').approval.state).toBe('approved');
  },
);

test('a decision that the application sent on keeps its result when the user writes again', async () => {
  const { runtime, chat, write } = await open();
  await write(0, [START, ...ASK, { ...ASK[0], toolCallId: 'client', input: {} }, FINISH]);
  await chat.snapshot.controller.respondToToolApproval(await chat.decision('staging', true));
  await runtime.chat.addToolOutput({ toolCallId: 'client', output: 1 });
  void runtime.chat.sendMessage();
  await write(1, [START, { type: 'tool-output-available', toolCallId: 'call', output: 'Done' }, FINISH]);
  await chat.snapshot.controller.send({ text: 'Thanks' });
  expect(chat.tool('staging')).toMatchObject({ state: 'output', output: 'Done' });
});

test('a stop before the first word leaves the prompt, ready to be retried', async () => {
  const { chat, write } = await open();
  await chat.snapshot.controller.stop();
  expect(chat.snapshot).toMatchObject({
    messages: [{ status: 'complete' }, { ending: 'stopped' }],
    controller: { status: 'ready' },
  });
  await Promise.all([chat.snapshot.controller.retry(), write(1, [START, ...say('Hi'), FINISH])]);
  await chat.finished('Hi');
});

const sentIn = (fetch, request: number) => JSON.parse(fetch.mock.calls[request][1].body).messages;
const call = (toolCallId, input, toolName = 'deploy') => ({
  type: 'tool-input-available',
  toolCallId,
  toolName,
  input,
});
const output = (toolCallId, output) => ({ type: 'tool-output-available', toolCallId, output });
const STEP = { type: 'start-step' };

test.for([
  ['length', 'length'],
  ['content-filter', 'filtered'],
  ['interrupted', 'stopped'],
  ['unknown', undefined],
  ['other', undefined],
])('the finish reason %s is no failure, and ends the reply as %s', async ([finishReason, ending]) => {
  const { chat, write } = await open();
  await write(0, [START, { type: 'from-the-future' }, ...say('So far'), { ...FINISH, finishReason }]);
  expect([textOf(chat.replies), chat.replies[0].ending, chat.snapshot.controller.status]).toEqual([
    'So far',
    ending,
    'ready',
  ]);
});

test("a TypeError in the application's onData is no lost connection", async () => {
  const onData = () => {
    throw new TypeError('Failed to fetch the chart.');
  };
  const { chat, write } = await open({ chatOptions: { onData } });
  await write(0, [START, ...say('Hi'), { type: 'data-chart', data: 1 }], { end: false });
  await chat.idle();
  expect([chat.snapshot.controller.error, chat.replies[0].ending]).toEqual([
    { message: 'Failed to fetch the chart.' },
    'failed',
  ]);
});

test.for([
  ['a delta with no text', { type: 'text-delta', id: 't' }],
  ['a prototype in its metadata', JSON.parse('{"type":"message-metadata","messageMetadata":{"__proto__":{"a":1}}}')],
])('a chunk that is %s fails the reply, and keeps its text', async ([, chunk]) => {
  const { chat, write } = await open();
  await write(0, [START, ...say('So far').slice(0, 2), chunk, FINISH]);
  expect([textOf(chat.replies), chat.replies[0].ending]).toEqual(['So far', 'failed']);
  expect(chat.snapshot.controller.error.message).toContain('no message chunk');
});

test('two calls that share their ID and their approval ID are sent apart', async () => {
  const { chat, fetch, write } = await open();
  await write(0, [START, ...ASK, call('call', { target: 'production' }), ASK[1], FINISH]);
  await chat.decide('staging', true);
  await chat.decide('production', false);
  await write(1, [START, output('call', 'Done'), { type: 'tool-output-denied', toolCallId: 'call-2' }, FINISH]);
  expect(sentIn(fetch, 1)[1].parts).toMatchObject([
    { toolCallId: 'call', input: { target: 'staging' }, approval: { id: 'approval', approved: true } },
    { toolCallId: 'call-2', input: { target: 'production' }, approval: { id: 'approval-2', approved: false } },
  ]);
  expect(chat.parts('tool').map(({ state }) => state)).toEqual(['output', 'cancelled']);
});

test('a call ID that each step uses again keeps every result, and a step that is reset leaves no call', async () => {
  const { chat, write } = await open();
  const begin = { type: 'tool-input-start', toolCallId: 'c', toolName: 'deploy' };
  const step = (n) => [STEP, begin, call('c', { n }), output('c', n)];
  await write(0, [START, ...step(1), STEP, begin, { type: 'reset-step' }, ...step(2).slice(1), FINISH]);
  expect(chat.parts('tool').map(({ input, output }) => [input.n, output])).toEqual([
    [1, 1],
    [2, 2],
  ]);
});

test('a continuation that names another message, and repeats the approved call, stays one reply with one call', async () => {
  const { chat, write } = await open();
  await write(0, [START, STEP, ...ASK, FINISH]);
  await chat.decide('staging', true);
  await write(1, [{ ...START, messageId: 'b' }, STEP, ASK[0], output('call', 'Done'), FINISH]);
  expect(chat.replies).toMatchObject([{ id: 'a', parts: [{ state: 'output', approval: { state: 'approved' } }] }]);
});

test('the history has no half-written call, empty reply, second user turn or reasoning from the text', async () => {
  const { chat, fetch, write } = await open();
  const send = (text) => chat.snapshot.controller.send({ text });
  const begin = { type: 'tool-input-start', toolCallId: 'c', toolName: 'deploy' };
  await write(0, [START, STEP, begin, { type: 'tool-input-delta', toolCallId: 'c', inputTextDelta: '{"q": "ha' }]);
  await send('Again');
  await write(1, [{ type: 'start' }, ...say('<think>Secret</think>Hi'), FINISH]);
  expect(textOf(chat.replies)).toBe('Hi');
  await send('More');
  expect(sentIn(fetch, 2).map(({ role, parts }) => [role, ...parts.map(({ text }) => text)])).toEqual([
    ['user', 'Hello\n\nAgain'],
    ['assistant', 'Hi'],
    ['user', 'More'],
  ]);
  expect(chat.prompts).toEqual(['Hello', 'Again', 'More']);
});

test('a replay runs no browser tool twice, and keeps its output', async () => {
  const onToolCall = vi.fn(({ toolCall }) => void runtime.chat.addToolOutput({ ...toolCall, output: 'Lisbon' }));
  const { runtime, chat, write } = await open({ resumable: true, chatOptions: { onToolCall } });
  await write(0, [START, STEP, call('c', {}, 'locate')], { end: false });
  await chat.until('the output', () => chat.parts('tool')[0]?.output);
  await write(0, []);
  await Promise.all([
    chat.snapshot.controller.reconnect(),
    write(1, [START, STEP, call('c', {}, 'locate'), ...say('Hi'), FINISH]),
  ]);
  await chat.finished('Hi');
  expect(chat.parts('tool')).toMatchObject([{ output: 'Lisbon' }]);
  expect(onToolCall).toHaveBeenCalledOnce();
});

test("a replay after a browser tool keeps the reply's earlier steps, also through a reload", async () => {
  const first = await open();
  await first.write(0, [START, STEP, ...say('One. '), call('c', {}, 'locate'), FINISH]);
  await first.runtime.chat.addToolOutput({ toolCallId: 'c', output: 'Lisbon' });
  void first.runtime.chat.sendMessage();
  await first.write(1, [START, STEP, ...say('Tw')]);
  const stream = ReadableStream.from([START, STEP, ...say('Two.'), FINISH]);
  const fetch = vi.fn(async () => createUIMessageStreamResponse({ stream }));
  const saved = JSON.parse(JSON.stringify(first.runtime.save()));
  const runtime = createAiSdkRuntime({ url: '/api/chat/?team=a', fetch, saved, resumable: true });
  onTestFinished(runtime.dispose);
  await runtime.getSnapshot().controller.reconnect();
  await new Probe(runtime).finished('One. Two.');
  expect(fetch.mock.calls[0][0]).toBe(`/api/chat/${saved.threadId}/stream?team=a`);
});

test.for([
  ['text', (delta) => ({ type: 'text-delta', id: 't', delta }), { type: 'text-start', id: 't' }],
  [
    'arguments',
    (inputTextDelta) => ({ type: 'tool-input-delta', toolCallId: 'c', inputTextDelta }),
    { type: 'tool-input-start', toolCallId: 'c', toolName: 'write' },
  ],
])('a burst of %s reaches the SDK whole, in a few deltas', async ([, deltaOf, begin]) => {
  const deltas = ['"', ...Array.from({ length: 5000 }, (_, index) => `${index} `), '"'];
  const body = [START, begin, ...deltas.map(deltaOf), FINISH].map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`);
  const runtime = createAiSdkRuntime({ url: '/api/chat', fetch: async () => new Response(body.join('')) });
  onTestFinished(runtime.dispose);
  let changes = 0;
  runtime.subscribe(() => changes++);
  await runtime.getSnapshot().controller.send({ text: 'Hello' });
  await new Probe(runtime).idle();
  const [{ text, rawInput }] = runtime.chat.lastMessage.parts;
  expect(text ?? rawInput).toBe(deltas.join(''));
  // The pacer lets at least 16 deltas through at a time, however slow the machine.
  expect(changes).toBeLessThan(deltas.length / 10);
});

test("a replay of another version's run does not answer a message that never arrived", async () => {
  const { chat, fetch, write } = await open({ resumable: true });
  const controller = () => chat.snapshot.controller;
  await write(0, [START, ...say('First'), FINISH]);
  const retried = [{ type: 'start', messageId: 'b' }, ...ASK, FINISH];
  await Promise.all([controller().retry(), write(1, retried)]);
  await controller().selectVersion({ messageId: 'b', index: 0 });
  fetch.mockResolvedValueOnce(new Response('', { status: 504 }));
  await controller().send({ text: 'And then?' });
  await Promise.all([controller().reconnect(), write(2, retried)]);
  await expect.poll(() => controller().reconnecting).toBeFalsy();
  await chat.idle();
  expect([chat.parts('tool'), controller().error?.code]).toEqual([[], 'http-504']);
});

test('a message that is appended while a run is being rejoined comes after the whole reply', async () => {
  const { runtime, chat, write } = await open({ resumable: true });
  await write(0, [START, ...say('Half').slice(0, 2)]);
  runtime.append({ text: 'A colleague has joined.' });
  await write(1, [START, ...say('Half and half'), FINISH]);
  const texts = () => chat.replies.map((reply) => textOf([reply]));
  await expect.poll(texts).toEqual(['Half and half', 'A colleague has joined.']);
});

const methodsOf = (fetch) => fetch.mock.calls.map(([, { method }]) => method);

test.for([
  ['answers', (answer) => answer.resolve(new Response(null, { status: 204 }))],
  ['has no such route', (answer) => answer.resolve(new Response(null, { status: 404 }))],
])('Stop tells a resumable server, and the next message waits until that %s', async ([, settle]) => {
  const { chat, fetch, write } = await open({ resumable: true, threadId: 'a/b' });
  await write(0, [START, ...say('So far')], { end: false });
  const answer: any = {};
  fetch.mockImplementationOnce(() => new Promise((resolve) => (answer.resolve = resolve)));
  await chat.snapshot.controller.stop();
  const sent = chat.snapshot.controller.send({ text: 'Next' });
  await setImmediate();
  expect([methodsOf(fetch), fetch.mock.lastCall[0]]).toEqual([['POST', 'DELETE'], '/api/chat/a%2Fb/stream']);
  settle(answer);
  await sent;
  await write(1, [{ type: 'start', messageId: 'b' }, ...say('Done'), FINISH]);
  expect(chat.snapshot.controller.status).toBe('ready');
});

test.for(['.', '..'])('Stop sends no DELETE to another route for the thread %s', async (threadId) => {
  const { chat, fetch } = await open({ resumable: true, threadId });
  await chat.snapshot.controller.stop();
  await setImmediate();
  expect(methodsOf(fetch)).toEqual(['POST']);
});

test('a run that can be rejoined goes on when its runtime is disposed of, and any other is only aborted', async () => {
  const [resumable, plain] = [await open({ resumable: true }), await open()];
  resumable.runtime.dispose();
  await plain.chat.snapshot.controller.stop();
  await setImmediate();
  expect([methodsOf(resumable.fetch), methodsOf(plain.fetch)]).toEqual([['POST'], ['POST']]);
});
