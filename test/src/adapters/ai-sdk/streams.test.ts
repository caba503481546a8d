import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { createUIMessageStreamResponse } from 'ai';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Probe, textOf } from '../../../../src/testing/probe.js';
import { outcome } from '../../../runtime/host.js';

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
  const deciding = chat.snapshot.controller.respondToToolApproval(decision);
  expect(await outcome(chat.snapshot.controller.respondToToolApproval(decision))).toBe('duplicate');
  await Promise.all([deciding, write(0, [...say('May I?'), FINISH]), write(1, [START, FINISH])]);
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
  const deciding = chat.snapshot.controller.respondToToolApproval(await chat.decision('staging', true));
  runtime.dispose();
  expect(await outcome(deciding)).toBe('stale');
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
  const { chat } = await open();
  await chat.snapshot.controller.stop();
  expect(chat.snapshot).toMatchObject({ messages: [{ status: 'complete' }], controller: { status: 'ready' } });
  expect(await outcome(chat.snapshot.controller.retry())).toBe('accepted');
});
