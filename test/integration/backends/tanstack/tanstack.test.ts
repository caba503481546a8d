import { createTanStackConnection, createTanStackRuntime, projectTanStack } from '@ghost-ui/core/adapters/tanstack';
import { WORDS } from '@ghost-ui/core/testing';
import { ChatClient, fetchServerSentEvents } from '@tanstack/ai-client';
import { describe, expect, test } from 'vitest';
import { pauseOn, replay, say, STARTED } from '../support/ag-ui-events.js';
import { describeAgUiWire } from '../support/ag-ui-wire.js';
import { describeBackend, textOf } from '../support/conformance.js';
import { openThread } from './example.js';
import { question, startServer } from './server.js';

const backend = describeBackend('tanstack', {
  startServer,
  lacks: {
    reconnect: 'Only a durable run can be rejoined.',
    repeatedCallIds: 'Of two calls with one ID, the server keeps only the first.',
  },
  open: (options: any) => createTanStackRuntime(options),
  save: (runtime) => runtime.save(),
});
describeAgUiWire(backend, openThread);

test('a denial arrives as an error and reads as denied, from the messages alone', async () => {
  const { chat, runtime } = await backend.open();
  await chat.send('tool');
  await chat.decide('staging', false);
  await chat.finished(WORDS.afterTools);
  const { messages } = runtime.client.getSnapshot();
  expect(messages[1].parts[0]).toMatchObject({ type: 'tool-call', state: 'error' });
  expect(projectTanStack({ messages }).slice(1)).toMatchObject([
    { parts: [{ state: 'cancelled', approval: { state: 'denied' } }] },
    { parts: [{ text: WORDS.afterTools }] },
  ]);
});

test('a failed reply reads as failed from the messages alone, and the one before it does not', async () => {
  const { chat, runtime } = await backend.open();
  await chat.echo();
  backend.proxy.fail(500);
  await chat.send('echo');
  await chat.idle();
  backend.proxy.restore();
  await chat.hold();
  backend.proxy.cut();
  await chat.idle();
  const replies = projectTanStack(runtime.client.getSnapshot()).filter(({ actor }) => actor === 'assistant');
  expect(replies.map(({ status }) => status)).toEqual(['complete', 'error']);
});

test("the client's stop discards an interrupt, so its call is no longer offered", async () => {
  const { chat, runtime } = await backend.open();
  const { key } = await chat.send('tool');
  const decision = await chat.decision('staging', true);
  runtime.client.stop();
  expect(runtime.client.getMessages()[1].parts[0]).toMatchObject({ state: 'approval-requested' });
  expect(chat.tool('staging')?.state).toBe('input');
  await expect(chat.snapshot.controller.respondToToolApproval(decision)).rejects.toMatchObject({ code: 'stale' });
  expect(backend.server.executions(key)).toBe(0);
});

test('an interrupt that the client cannot answer is data, and holds nothing back', async () => {
  const { fetch } = replay([STARTED, ...say('m', 'Wait.'), pauseOn({ id: 'i', reason: 'review', message: 'Soon' })]);
  const { chat } = await backend.open({ fetch });
  await chat.send('echo');
  await chat.idle();
  expect(chat.parts('data')).toMatchObject([{ name: 'interrupt', data: { message: 'Soon' } }]);
  expect(chat.snapshot.capabilities.send).toMatchObject({ available: true });
});

test("the SDK's own events add nothing to the transcript", async () => {
  const { chat } = await backend.open();
  await chat.send('tool');
  await chat.decide('staging', true);
  await chat.finished(WORDS.afterTools);
  expect(chat.replies.flatMap(({ parts }) => parts.map(({ type }) => type))).toEqual(['tool', 'text']);
});

test('a durable run goes on by itself after a cut, with no duplicate', async () => {
  const { chat } = await backend.open({ url: `${backend.proxy.url}/durable` });
  const { key } = await chat.hold();
  backend.proxy.cut();
  backend.proxy.restore();
  backend.server.release(key);
  await chat.idle();
  expect(textOf(chat.replies)).toBe(WORDS.beforeHold + WORDS.afterHold);
});

test('a durable run is rejoined after a reload, with no duplicate', async () => {
  const url = `${backend.proxy.url}/durable`;
  const first = await backend.open({ url });
  const { key } = await first.chat.hold();
  const saved = first.runtime.save();
  first.runtime.dispose();
  const { chat } = await backend.open({ url, saved });
  await chat.until('the run to go on', () => chat.snapshot.controller.status === 'streaming');
  backend.server.release(key);
  await chat.finished(WORDS.beforeHold + WORDS.afterHold);
  expect(chat.replies).toMatchObject([{ status: 'complete' }]);
});

test('a durable run whose response is lost is asked for, also one that pauses or carries a decision', async () => {
  const { chat } = await backend.open({ url: `${backend.proxy.url}/durable` });
  await chat.echo();
  backend.proxy.loseNextResponse();
  const { key } = await chat.send('tool');
  await chat.decision('staging', true);
  backend.proxy.loseNextResponse();
  await chat.decide('staging', true);
  await chat.finished(WORDS.afterTools);
  expect([chat.tool('staging')?.state, chat.parts('data'), backend.server.executions(key)]).toEqual(['output', [], 1]);
});

describe("the application's own client", () => {
  function openClient(options: object = {}) {
    const connection = fetchServerSentEvents(backend.proxy.url);
    const client = new ChatClient({ threadId: 'own', connection, ...options });
    return backend.open({ client, threadId: 'own', url: undefined });
  }

  test('shows the runs and the decisions that the application starts', async () => {
    const { chat, runtime } = await openClient();
    await runtime.client.sendMessage('tool own');
    await chat.decision('staging', true);
    runtime.client.resolveInterrupts(true);
    await chat.finished(WORDS.afterTools);
    expect(chat.tool('staging')).toMatchObject({ state: 'output', approval: { state: 'approved' } });
  });

  test.for(['cut', 'end'] as const)('does not take the %s of a stream for a finished reply', async (how) => {
    const { chat } = await openClient();
    await chat.hold();
    backend.proxy[how]();
    await chat.idle();
    expect([chat.snapshot.controller.error?.code, chat.replies[0].status]).toEqual(['disconnected', 'error']);
  });

  test('keeps a question open when its schema refuses the answer', async () => {
    const { chat } = await openClient({
      connection: createTanStackConnection(backend.proxy.url),
      interrupts: [question],
    });
    await chat.send('question');
    await chat.idle();
    const [{ requestId, revision }] = chat.parts('input-request');
    const answer = (colour: string) =>
      chat.snapshot.inputRequests!.respond({ requestId, revision, values: { colour } });
    await expect(answer('green')).rejects.toThrow(/does not fit/);
    await answer('red');
    await chat.finished('You chose: red');
  });

  test('is left running when the runtime is disposed of', async () => {
    const { chat, runtime } = await openClient();
    const { key } = await chat.hold();
    runtime.dispose();
    backend.server.release(key);
    await expect.poll(() => JSON.stringify(runtime.client.getMessages())).toContain(WORDS.afterHold);
  });
});
