import { createEveRuntime } from '@ghost-ui/core/adapters/eve';
import { SessionStore } from 'eve/client';
import { expect, onTestFinished, test } from 'vitest';
import { Probe, textOf } from '../../../../src/testing/probe.js';
import { createServer } from './server.js';

const url = 'http://127.0.0.1';

function open(options = {}, server = createServer()) {
  const runtime = createEveRuntime({ url, ...options });
  onTestFinished(runtime.dispose);
  const chat = new Probe(runtime, 10_000);
  async function begin(text: string) {
    await chat.snapshot.controller.send({ text });
    server.beginTurn();
    await chat.until('the turn', () => chat.snapshot.identity.runId);
  }
  async function turn(text: string, reply = `Echo ${text}`, ending = {}) {
    await begin(text);
    server.endTurn(reply, ending);
    await chat.idle();
  }
  return { server, runtime, chat, begin, turn };
}

test('streams a reply without its thoughts, and sends body as the context', async () => {
  const { server, chat, begin } = open({ body: { page: 'cart' } });
  await begin('Hi');
  for (const delta of ['<thi', 'nk>Private.</think>', 'Hel']) server.stream(delta);
  await chat.until('the text', () => textOf(chat.replies));
  expect(chat.replies).toMatchObject([{ status: 'streaming', parts: [{ text: 'Hel' }] }]);
  server.endTurn('Hello');
  await chat.finished('Hello');
  expect(server.posts).toEqual([{ message: 'Hi', clientContext: { page: 'cart' } }]);
});

test.for([
  ['Half', { finishReason: 'length' }, 'length'],
  ['', { finishReason: 'content-filter' }, 'filtered'],
  ['', { outcome: 'failed', message: 'The model provider filtered this response.' }, 'filtered'],
  ['', {}, 'empty'],
  ['Half', { outcome: 'cancelled' }, 'stopped'],
  ['Half', { outcome: 'failed' }, 'failed'],
] as const)('the reply "%s" with %j ends as %s, also after a reload', async ([text, how, ending]) => {
  const { server, chat, turn } = open();
  await turn('Hi', text, how);
  expect(chat.replies.at(-1)?.ending).toBe(ending);
  const reloaded = open({ threadId: 'session' }, server).chat;
  await reloaded.until('the session', () => reloaded.prompts.length);
  expect(reloaded.replies.at(-1)?.ending).toBe(ending);
  expect(reloaded.snapshot.controller.error?.message).toBe(ending === 'failed' ? 'Broke.' : undefined);
});

test('a session whose log is dropped has ended, and has not failed', async () => {
  const { server, chat, turn } = open();
  await turn('one');
  server.dropLog();
  await chat.until('the reason', () => chat.snapshot.capabilities.send.reason?.includes('ended'));
  expect([chat.prompts, chat.snapshot.controller.error]).toEqual([['one'], undefined]);
});

test('a message that is refused never shows as failed, and blocks nothing', async () => {
  const { server, chat, runtime, turn } = open();
  await turn('one');
  const deliveries = new Set();
  runtime.subscribe(() => chat.snapshot.messages.forEach(({ delivery }) => deliveries.add(delivery)));
  server.status = 413;
  await expect(chat.snapshot.controller.send({ text: 'large' })).rejects.toMatchObject({ code: 'http-413' });
  server.status = 202;
  await turn('two');
  expect([chat.prompts, [...deliveries]]).toEqual([['one', 'two'], [undefined]]);
});

test('a message that no turn took keeps its place, and does not end a later reply', async () => {
  const { server, chat, begin, turn } = open();
  await turn('one');
  await chat.snapshot.controller.send({ text: 'lost' });
  server.turnDown('Over budget.');
  await chat.idle();
  await begin('two');
  server.stream('Half');
  await chat.until('the text', () => textOf(chat.replies));
  expect(chat.snapshot.messages.map((message) => [textOf([message]), message.status, message.delivery])).toEqual([
    ['one', 'complete', undefined],
    ['Echo one', 'complete', undefined],
    ['lost', 'complete', 'failed'],
    ['two', 'complete', undefined],
    ['Half', 'streaming', undefined],
  ]);
});

test('a message whose response is lost counts as sent once the log has it', async () => {
  const { server, chat, runtime, turn } = open();
  await turn('one');
  server.status = 504;
  const sent = chat.snapshot.controller.send({ text: 'two' });
  await expect.poll(() => runtime.store.snapshot.error).toBeDefined();
  server.beginTurn();
  await sent;
  server.endTurn('Echo two');
  await chat.finished('Echo two');
  expect([chat.prompts, server.posts.length]).toEqual([['one', 'two'], 2]);
});

test('a decision that the session turns down is pending again, with its reason', async () => {
  const { server, chat, begin } = open();
  await begin('Deploy');
  server.askToApprove();
  const deciding = chat.snapshot.controller.respondToToolApproval(await chat.decision('staging', true));
  await expect.poll(() => server.posts.at(-1).answers).toEqual([{ interactionId: 'approval', optionId: 'approve' }]);
  expect(chat.tool('staging')?.approval).toMatchObject({ state: 'pending', unconfirmed: { stage: 'sent' } });
  server.turnDown('Only an admin may approve.');
  await expect(deciding).rejects.toThrow('Only an admin may approve.');
  expect(chat.tool('staging')?.approval).toEqual({ id: 'approval', state: 'pending' });
});

test("its own answer does not show in place of another tab's, which the log has", async () => {
  const { server, chat, begin } = open();
  await begin('Deploy');
  server.askToApprove();
  void chat.snapshot.controller.respondToToolApproval(await chat.decision('staging', false)).catch(() => {});
  await expect.poll(() => server.posts.length).toBe(2);
  const value = { optionId: 'approve' };
  server.commit({
    'delivery.admitted': { deliveryId: 'other' },
    'response.submitted': { responseId: 'response', interactionId: 'approval', deliveryId: 'other', value },
    'response.admitted': { responseId: 'response' },
  });
  await chat.until('the outcome', () => chat.tool('staging')?.approval?.state !== 'pending');
  expect(chat.tool('staging')?.approval?.state).toBe('approved');
});

test("follows a session that the application starts on its own store, and a new one's revision", async () => {
  const server = createServer();
  const store = new SessionStore({ baseUrl: url });
  const { chat, runtime } = open({ url: undefined, store }, server);
  await store.send({ message: 'Hi' });
  server.beginTurn();
  server.endTurn('Hello');
  await chat.finished('Hello');
  expect(runtime.getThreadId()).toBe('session');
  store.newSession();
  expect([chat.snapshot.messages, chat.snapshot.identity.revision, runtime.getThreadId()]).toEqual([[], 1, undefined]);
});

test('takes either a url or a store, and no threadId that the store does not hold', () => {
  const store = new SessionStore({ baseUrl: url });
  expect(() => createEveRuntime({ url, store })).toThrow(/either a url or a store/);
  expect(() => createEveRuntime({})).toThrow(/either a url or a store/);
  expect(() => createEveRuntime({ store, threadId: 'other' })).toThrow(/does not hold/);
});
