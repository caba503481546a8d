import { createEveRuntime, projectEve } from '@ghost-ui/core/adapters/eve';
import { WORDS } from '@ghost-ui/core/testing';
import { SessionStore } from 'eve/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { testAppendedThroughReload } from '../support/appended.js';
import { describeBackend, Probe, textOf } from '../support/conformance.js';
import { describeSteering } from '../support/steering.js';
import { connect } from './example.js';
import './polyfill.js';
import { startServer } from './server.js';

const backend = describeBackend('eve', {
  startServer,
  open: createEveRuntime,
  lacks: {
    retry: 'eve cannot regenerate a reply. After a failed turn, retry sends the message again.',
    unknownEvents: "eve's client drops the events that it does not know.",
    finishReasons: 'At the length limit eve makes the model go on.',
    repeatedMessageIds: 'eve names each reply after its turn, whatever the model calls it.',
  },
});

async function reload({ runtime }: { runtime: any }) {
  const threadId = runtime.getThreadId();
  runtime.dispose();
  const opened = await backend.open({ threadId });
  await opened.chat.until('the session to load', () => opened.chat.prompts.length);
  return opened;
}

const question = (chat: Probe) => chat.until('a question', () => chat.parts('input-request')[0]);

test('send resolves on acceptance, and naming the session changes no identity and no message ID', async () => {
  const named: string[] = [];
  const { chat, runtime } = await backend.open({ onThreadId: (id: string) => named.push(id) });
  const { threadId } = chat.snapshot.identity;
  const firstIds = new Set<string | undefined>();
  runtime.subscribe(() => firstIds.add(chat.snapshot.messages[0]?.id));
  const { key, sent } = await chat.hold();
  await sent;
  expect(chat.snapshot.identity).toEqual({ threadId, revision: 0, runId: expect.any(String) });
  backend.server.release(key);
  await chat.finished(WORDS.beforeHold + WORDS.afterHold);
  expect([...firstIds].filter(Boolean)).toHaveLength(1);
  expect(named).toEqual([runtime.store.snapshot.session!.sessionId]);
});

test('a cancelled turn reads as stopped although eve calls its message complete, also after a reload', async () => {
  const first = await backend.open();
  await first.chat.hold();
  await first.chat.snapshot.controller.stop();
  await first.chat.idle();
  const { chat, runtime } = await reload(first);
  expect(runtime.store.snapshot.messages.at(-1)!.metadata!.status).toBe('complete');
  expect(chat.replies.map(({ status }) => status)).toEqual(['stopped']);
  expect(projectEve(runtime.store.snapshot)).toEqual(chat.snapshot.messages);
});

test('a failed turn reads as failed, also after a reload, and retry sends the message again', async () => {
  const first = await backend.open();
  const { prompt, sent } = await first.chat.send('error');
  await sent;
  await first.chat.until('the failure', () => first.chat.snapshot.controller.error);
  const { chat, runtime } = await reload(first);
  expect(runtime.store.snapshot.messages.at(-1)!.metadata!.status).toBe('complete');
  expect(chat.replies.map(({ status }) => status)).toEqual(['error']);
  expect(chat.snapshot.controller.error?.message).toContain(WORDS.modelError);
  await chat.snapshot.controller.retry();
  expect(chat.prompts).toEqual([prompt, prompt]);
});

test('a filtered reply is no failure, although eve fails its turn, also after a reload', async () => {
  const first = await backend.open();
  await first.chat.send('filtered');
  await first.chat.idle('the ending', () => first.chat.replies.at(-1)?.ending);
  for (const { snapshot } of [first.chat, (await reload(first)).chat]) {
    expect([snapshot.messages.at(-1)!.ending, snapshot.controller.status]).toEqual(['filtered', 'ready']);
  }
});

test("a reply has the tokens of all its turn's model calls", async () => {
  const { chat } = await backend.open();
  await chat.send('tool');
  await chat.decide('staging', true);
  await chat.finished(WORDS.afterTools);
  await expect
    .poll(() => chat.replies.at(-1)!.usage)
    .toMatchObject({ inputTokens: 2, outputTokens: 2, contextTokens: 2 });
});

test("a denial's reason reaches the model, and its receipt after a reload", async () => {
  const first = await backend.open();
  await first.chat.send('tool');
  const decision = { ...(await first.chat.decision('staging', false)), reason: 'Not on a Friday' };
  await first.chat.snapshot.controller.respondToToolApproval!(decision);
  await first.chat.finished(WORDS.afterTools);
  expect(backend.server.toolResults.at(-1)).toContain('Not on a Friday');
  expect((await reload(first)).chat.tool('staging')!.approval).toMatchObject({
    state: 'denied',
    reason: 'Not on a Friday',
  });
});

test('a turn that waits for a person is not streaming', async () => {
  const { chat, runtime } = await backend.open();
  await chat.send('tool');
  await chat.decision('staging', true);
  await chat.idle();
  expect(runtime.store.snapshot.messages.at(-1)!.metadata!.status).toBe('streaming');
  expect(chat.replies.map(({ status }) => status)).toEqual(['complete']);
});

test('refuses a send that would steer the turn under way', async () => {
  const first = await backend.open();
  const { key, sent } = await first.chat.hold();
  await sent;
  await expect(first.chat.snapshot.controller.send({ text: 'wait' })).rejects.toMatchObject({ code: 'unavailable' });
  const { chat } = await backend.open({ threadId: first.runtime.getThreadId() });
  await expect(chat.snapshot.controller.send({ text: 'wait' })).rejects.toMatchObject({ code: 'unavailable' });
  backend.server.release(key);
  await chat.finished(WORDS.beforeHold + WORDS.afterHold);
});

test('a send while the session loads waits for it', async () => {
  const first = await backend.open();
  const { prompt } = await first.chat.echo();
  const { chat } = await backend.open({ threadId: first.runtime.getThreadId() });
  await chat.snapshot.controller.send({ text: 'next' });
  await chat.finished('Echo next');
  expect(chat.prompts).toEqual([prompt, 'next']);
});

test('a question takes the words of the reader, and keeps the answer', async () => {
  const first = await backend.open();
  await first.chat.send('question');
  const asked = await question(first.chat);
  const { respond } = first.chat.snapshot.inputRequests!;
  await expect(respond({ ...asked, values: { answer: ' ' } })).rejects.toMatchObject({ code: 'invalid' });
  await respond({ ...asked, values: { answer: 'green' } });
  await first.chat.idle('the reply', () => textOf(first.chat.replies).includes('green'));
  const { chat } = await reload(first);
  expect(chat.parts('input-request')).toMatchObject([{ state: 'answered', values: { answer: 'green' } }]);
});

test('a request that a stop has withdrawn is neither answered nor denied', async () => {
  const asking = await backend.open();
  await asking.chat.send('question');
  await question(asking.chat);
  await asking.runtime.store.cancel();
  await asking.chat.until('the question to close', () => asking.chat.parts('input-request')[0].state === 'cancelled');

  const { chat, runtime } = await backend.open();
  await chat.send('tool');
  await chat.decision('staging', true);
  await runtime.store.cancel();
  await chat.until('the call to be cancelled', () => chat.tool('staging')?.state === 'cancelled');
  expect(chat.tool('staging')?.approval).toBeUndefined();
});

test('a message sent in place of a decision withdraws the request, and is no denial', async () => {
  const { chat } = await backend.open();
  const { key, sent } = await chat.send('tool');
  await chat.decision('staging', true);
  await sent;
  await chat.echo();
  expect(chat.tool('staging')?.state).toBe('cancelled');
  expect(chat.tool('staging')?.approval).toBeUndefined();
  expect(backend.server.executions(key)).toBe(0);
});

test('a decision does not show while it is on its way', async () => {
  const { chat } = await backend.open();
  await chat.send('tool');
  const decision = await chat.decision('staging', true);
  const shown = new Set();
  chat.store.subscribe(() => shown.add(chat.tool('staging')?.approval?.state));
  backend.proxy.fail(429);
  await expect(chat.snapshot.controller.respondToToolApproval(decision)).rejects.toThrow(/429/);
  expect(shown).toEqual(new Set(['pending']));
});

test('the first of two decisions resolves by itself, and outlasts a reload', async () => {
  const first = await backend.open();
  const { key } = await first.chat.send('two-tools');
  await first.chat.decision('production', true);
  await first.chat.snapshot.controller.respondToToolApproval(await first.chat.decision('staging', true));
  const { chat } = await reload(first);
  expect(chat.tool('staging')?.approval?.state).toBe('approved');
  await chat.decide('production', true);
  await chat.finished(WORDS.afterTools);
  expect(backend.server.executions(key)).toBe(2);
});

test('a stream that a gateway ends comes back by itself, with no duplicate', async () => {
  const { chat } = await backend.open();
  const { key } = await chat.hold();
  backend.proxy.end();
  backend.server.release(key);
  await chat.finished(WORDS.beforeHold + WORDS.afterHold);
});

test.for([
  [500, /500/],
  [404, /404/],
  ['html', /chat stream/],
] as const)('a session that cannot be loaded (%s) says so at once, and reconnects', async ([failure, cause]) => {
  const first = await backend.open();
  const { prompt } = await first.chat.echo();
  first.runtime.dispose();
  backend.proxy.fail(failure);
  const start = backend.proxy.requests.length;
  const { chat } = await backend.open({ threadId: first.runtime.getThreadId() });
  expect((await chat.until('the cause', () => chat.snapshot.controller.error)).message).toMatch(cause);
  expect(backend.proxy.requests.length - start).toBe(1);
  backend.proxy.restore();
  await chat.snapshot.controller.reconnect!();
  expect(chat.prompts).toEqual([prompt]);
});

test('a session that has ended takes no more messages', async () => {
  const { chat, runtime } = await backend.open();
  await chat.echo();
  await runtime.store.end();
  await chat.until('the reason', () => chat.snapshot.capabilities.send.reason?.includes('ended'));
});

test.for(['newSession', 'clear'] as const)("%s on the host's store makes old commands stale", async (command) => {
  const store = new SessionStore({ baseUrl: backend.proxy.url });
  const { chat } = await backend.open({ store, url: undefined });
  await chat.echo();
  const { send } = chat.snapshot.controller;
  await store[command]();
  await chat.idle('an empty thread', () => !chat.snapshot.messages.length);
  expect(chat.snapshot.identity.revision).toBe(1);
  await expect(send({ text: 'late' })).rejects.toMatchObject({ code: 'stale' });
  await chat.echo();
});

test('sends files', async () => {
  const { chat } = await backend.open({ inlineFiles: true });
  const file = new File(['dot'], 'dot.png');
  const attachments = [{ id: 'a', name: file.name, mediaType: 'image/png', status: 'ready' as const, file }];
  await chat.snapshot.controller.send({ text: 'look', attachments });
  await chat.idle();
  expect(chat.snapshot.controller.error).toBeUndefined();
  expect(chat.parts('file')).toMatchObject([{ name: 'dot.png', mediaType: 'image/png' }]);
});

test('names a stream version that the client cannot read', async () => {
  const realFetch = fetch;
  vi.stubGlobal('fetch', async (...request: Parameters<typeof fetch>) => {
    const response = await realFetch(...request);
    const headers = new Headers(response.headers);
    headers.set('x-eve-stream-version', '26');
    return new Response(response.body, { status: response.status, headers });
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  const { chat } = await backend.open();
  const { prompt } = await chat.send('echo');
  await chat.until('the cause', () => chat.snapshot.controller.error?.message.includes('version: 26'));
  expect(chat.prompts).toEqual([prompt]);
});

test('turns down a fetch that it could not use', () => {
  expect(() => createEveRuntime({ url: backend.proxy.url, fetch } as any)).toThrow(/Pass headers/);
});

test('the example comes back to its session', async () => {
  const saved = new URLSearchParams();
  const runtime = connect(backend.proxy.url, saved);
  const { key } = await new Probe(runtime).echo();
  runtime.dispose();
  const again = connect(backend.proxy.url, saved);
  onTestFinished(again.dispose);
  await new Probe(again).finished(`Echo ${key}`);
});

describeSteering(backend);

testAppendedThroughReload((options) => backend.open(options));
