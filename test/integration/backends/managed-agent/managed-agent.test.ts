import { createManagedAgentRuntime, QUESTION_TOOL } from '@ghost-ui/core/adapters/managed-agent';
import { WORDS } from '@ghost-ui/core/testing';
import { createThreads } from '@ghost-ui/core/threads';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createMemoryStorage } from '../../../../src/threads/storage/memory.js';
import { describeRemote } from '../a2a/remote.js';
import { testAppendedThroughReload } from '../support/appended.js';
import { describeBackend, textOf } from '../support/conformance.js';
import { SESSION, startServer } from './server.js';

const backend = describeBackend('managed-agent', {
  startServer,
  open: createManagedAgentRuntime,
  runsWhileAsking: true,
  lacks: {
    reasoning: 'The service reports that the model is thinking, but no content.',
    finishReasons: 'The service reports a refusal, which reads as filtered, but no length limit.',
    repeatedMessageIds: 'The service gives each event its ID.',
    retry: 'The server cannot regenerate a reply. After a failed run, retry sends the message again.',
  },
});

const text = (text) => [{ type: 'text', text }];
const delta = (event_id, words) => ({
  type: 'event_delta',
  event_id,
  delta: { type: 'content_delta', content: text(words)[0] },
});

/** Starts a turn whose events the test writes. */
async function manualTurn() {
  const { chat, runtime } = await backend.open();
  await chat.snapshot.controller.send({ text: 'manual' });
  const threadId = runtime.getThreadId();
  const session = backend.server.service.sessions.get(threadId);
  return {
    chat,
    session,
    preview(id, words) {
      session.emit('event', { type: 'event_start', event: { id, type: 'agent.message' } });
      session.emit('event', delta(id, words));
    },
    async reload() {
      const { chat } = await backend.open({ threadId });
      await chat.until('history', () => chat.prompts.length);
      return chat;
    },
  };
}

test('a message during a run goes to the service, and the run is not interrupted', async () => {
  const { chat, session, preview } = await manualTurn();
  preview('first', 'Half');
  await chat.until('the preview', () => textOf(chat.replies) === 'Half');
  await chat.snapshot.controller.steer({ text: 'manual again' });
  await chat.until('the message', () => chat.prompts.length === 2);
  expect(session.log.map(({ type }) => type)).toEqual(['user.message', 'user.message']);
});

test('a set stores only the ID and title of a session, reopens it from the service, and cannot delete it there', async () => {
  const storage = createMemoryStorage();
  function visit() {
    const { url, service } = backend.server;
    const threads = createThreads({ storage, runtime: (thread) => createManagedAgentRuntime({ url, ...thread }) });
    onTestFinished(threads.dispose);
    return { threads, service, chat: () => threads.getSnapshot().open.store.getSnapshot() };
  }
  const first = visit();
  await first.chat().controller.send({ text: 'echo plums' });
  await expect.poll(() => textOf(first.chat().messages)).toContain('Echo plums');
  const { id } = first.threads.getSnapshot().open;
  await expect.poll(() => storage.load(id)).toMatchObject({ title: 'echo plums', texts: [] });

  const { threads, service, chat } = visit();
  await threads.open(id);
  await expect.poll(() => textOf(chat().messages)).toContain('Echo plums');
  await threads.remove(id);
  expect([await storage.load(id), service.sessions.has(id)]).toEqual([undefined, true]);
  expect(threads.getSnapshot().supports.serverKeepsRemoved).toBe(true);
});

describe('the log', () => {
  test('replays every page in order, and drops the events and previews that the tail repeats', async () => {
    const { chat: live, session, preview, reload } = await manualTurn();
    const words = [...'abcdefghijkl'];
    for (const word of words) session.append({ type: 'agent.message', content: text(word) });
    session.status = 'running';
    backend.server.service.hooks.beforeList = () => {
      preview('overlap', 'draft');
      session.append({ id: 'overlap', type: 'agent.message', content: text('!') });
      session.idle({ type: 'end_turn' });
    };
    const chat = await reload();
    const shown = new Set();
    chat.store.subscribe(() => shown.add(textOf(chat.replies)));
    await chat.finished(`${words.join('')}!`);
    expect([...shown].join()).not.toContain('draft');
    await live.finished(`${words.join('')}!`);
    expect(chat.snapshot.messages).toEqual(live.snapshot.messages);
  });

  test('replaces a preview with the logged message, and drops one that was never logged', async () => {
    const { chat, session, preview } = await manualTurn();
    session.emit('event', delta('no-start', 'stray'));
    preview('failed', 'A first attempt');
    await chat.until('the preview', () => textOf(chat.replies) === 'A first attempt');
    session.append({ type: 'span.model_request_end' });
    preview('kept', 'A secnd');
    session.append({ id: 'kept', type: 'agent.message', content: text('A second') });
    preview('lost', 'More');
    session.idle({ type: 'end_turn' });
    await chat.finished('A second');
    expect(chat.replies.map(({ id }) => id)).toEqual(['kept']);
  });

  test('knows each stop from its interrupt, whose ID is empty, but never stores the preview', async () => {
    const { chat, runtime } = await backend.open();
    for (let turn = 0; turn < 2; turn++) {
      await chat.hold();
      await chat.snapshot.controller.stop();
      await chat.idle();
    }
    await chat.echo();
    const { chat: reloaded } = await backend.open({ threadId: runtime.getThreadId() });
    await reloaded.until('history', () => reloaded.prompts.length);
    for (const { snapshot } of [chat, reloaded]) {
      const replies = snapshot.messages.filter(({ actor }) => actor === 'assistant');
      expect(replies.map(({ status }) => status)).toEqual(['stopped', 'stopped', 'complete']);
    }
    expect(textOf(reloaded.snapshot.messages)).not.toContain(WORDS.beforeHold);
  });

  test('shows a message as queued until it comes again as processed', async () => {
    const { chat, session } = await manualTurn();
    const message = { id: 'later', type: 'user.message', content: text('And this'), processed_at: null };
    session.emit('event', message);
    await chat.until('the queued message', () => chat.snapshot.messages[1]?.status === 'queued');
    session.emit('event', { ...message, processed_at: new Date().toISOString() });
    await chat.until('the processed message', () => chat.snapshot.messages[1].status === 'complete');
    expect(chat.prompts).toEqual(['manual', 'And this']);
  });

  test('reads archiving, and a subagent that outlasts the idle event, from the session itself', async () => {
    const { session, reload } = await manualTurn();
    session.idle({ type: 'end_turn' });
    session.status = 'running';
    expect((await reload()).snapshot.capabilities.stop).toMatchObject({ available: true });
    Object.assign(session, { status: 'idle', archivedAt: new Date().toISOString() });
    expect((await reload()).snapshot.capabilities.send).toMatchObject({
      available: false,
      reason: 'This session is archived.',
    });
  });

  test.for(['retries_exhausted', 'budget_reached', 'terminated'])('reads %s as a failure', async (code) => {
    const { chat, session } = await manualTurn();
    session.append({ type: 'agent.message', content: text('So far') });
    if (code === 'terminated') session.append({ type: 'session.status_terminated' });
    else session.idle({ type: code });
    await chat.idle();
    expect(chat.snapshot.controller).toMatchObject({ status: 'error', error: { code } });
    expect(chat.replies).toMatchObject([{ status: 'error' }]);
    expect(chat.snapshot.capabilities.retry.support).toBe(code === 'terminated' ? 'unsupported' : 'supported');
  });

  test('reads a refusal as a filtered reply, also after a reload', async () => {
    const { chat, session, reload } = await manualTurn();
    session.idle({ type: 'refusal' });
    for (const view of [chat, await reload()]) {
      await view.idle();
      expect([view.snapshot.controller.status, view.replies]).toMatchObject(['ready', [{ ending: 'filtered' }]]);
    }
  });

  test('shows thinking and an error that is being retried as activity, and keeps a redacted block', async () => {
    const { chat, session } = await manualTurn();
    session.append({ type: 'agent.thinking' });
    session.append({ type: 'session.error', error: { message: 'Busy.', retry_status: { type: 'retrying' } } });
    session.append({ type: 'agent.message', content: [{ type: 'redacted' }, ...text('Done')] });
    session.idle({ type: 'end_turn' });
    await chat.finished('Done');
    expect(chat.parts('activity').map(({ label }) => label)).toEqual(['Thinking', 'Retrying: Busy.']);
    expect(chat.parts('unknown')).toMatchObject([{ raw: { type: 'redacted' } }]);
  });

  test('takes an error frame for a cut, and finds in the log a frame that had no event line', async () => {
    const { chat, session } = await manualTurn();
    const unnamed = { id: 'unnamed', type: 'agent.message', content: text('Found') };
    session.log.push(unnamed);
    session.emit('frame', `data: ${JSON.stringify(unnamed)}\n\nevent: error\ndata: {"error":{"message":"Oops"}}\n\n`);
    await chat.until('the cut', () => chat.snapshot.controller.error?.code === 'disconnected');
    expect(chat.replies).toEqual([]);
    session.idle({ type: 'end_turn' });
    await chat.finished('Found');
  });
});

test('keeps an event that comes before any message without making a message of it', async () => {
  const { id } = await backend.server.client.beta.sessions.create(SESSION);
  backend.server.service.sessions.get(id).append({ type: 'agent.novelty' });
  const { chat } = await backend.open({ threadId: id });
  await chat.echo();
  expect(chat.snapshot.messages.map(({ actor }) => actor)).toEqual(['user', 'assistant']);
  expect(chat.parts('unknown')).toMatchObject([{ raw: { type: 'agent.novelty' } }]);
});

describe('tools', () => {
  test('joins each kind of result, and tells decisions of policy from requests', async () => {
    const { chat, session } = await manualTurn();
    const call = (id, type, evaluated_permission) =>
      session.append({ id, type, name: 'search', mcp_server_name: 'docs', input: {}, evaluated_permission });
    call('mcp', 'agent.mcp_tool_use', 'allow');
    call('custom', 'agent.custom_tool_use', undefined);
    call('refused', 'agent.tool_use', 'deny');
    call('closed', 'agent.tool_use', 'ask');
    session.append({ type: 'agent.mcp_tool_result', mcp_tool_use_id: 'mcp', content: text('Three hits') });
    session.append({ type: 'user.custom_tool_result', custom_tool_use_id: 'custom', is_error: true });
    session.append({ type: 'agent.tool_result', tool_use_id: 'refused', is_error: true });
    session.append({ type: 'agent.tool_result', tool_use_id: 'closed', is_error: true });
    session.idle({ type: 'end_turn' });
    await chat.idle();
    expect(chat.parts('tool')).toMatchObject([
      { toolName: 'docs: search', output: 'Three hits', approval: { state: 'approved', automatic: true } },
      { state: 'error', approval: undefined },
      { state: 'cancelled', approval: { state: 'denied', automatic: true } },
      { state: 'error', approval: undefined },
    ]);
  });

  test('a stop cancels a pending approval without denying it', async () => {
    const { chat } = await backend.open();
    await chat.send('tool');
    await chat.decision('staging', true);
    await chat.snapshot.controller.stop();
    await chat.idle();
    expect(chat.replies).toMatchObject([{ status: 'stopped', parts: [{ state: 'cancelled', approval: undefined }] }]);
  });

  test('asks a question that has no permission only once the session waits for it', async () => {
    const { chat, session } = await manualTurn();
    const input = { question: 'Why?' };
    const { id } = session.append({ type: 'agent.custom_tool_use', name: QUESTION_TOOL.name, input });
    await chat.until('the call', () => chat.replies.length);
    expect(chat.parts('input-request')).toEqual([]);
    session.idle({ type: 'requires_action', event_ids: [id] });
    const question = await chat.until('the question', () => chat.parts('input-request')[0]);
    expect(question).toMatchObject({ requestId: id, prompt: 'Why?', state: 'pending' });
  });
});

test('sends a message once, although the SDK would repeat it after a 500', async () => {
  const { chat } = await backend.open();
  await chat.echo();
  const { hooks, posts } = backend.server.service;
  const before = posts.length;
  hooks.failPostsWith = 500;
  onTestFinished(() => (hooks.failPostsWith = undefined));
  await expect(chat.snapshot.controller.send({ text: 'once' })).rejects.toThrow('HTTP 500');
  expect(posts.length - before).toBe(1);
});

test("runs on the host's own client, with no relay", async () => {
  const { client } = backend.server;
  const { chat, runtime } = await backend.open({ url: undefined, client, session: SESSION });
  await chat.send('tool');
  await chat.decide('staging', true);
  await chat.finished(WORDS.afterTools);
  expect(runtime.client).toBe(client);
  runtime.dispose();
  await expect.poll(() => backend.server.service.sessions.get(runtime.getThreadId()).listenerCount('event')).toBe(0);
});

describeRemote(backend, new URL('example.ts', import.meta.url));

test('does not send a decision that catching up shows to have been made', async () => {
  const first = await backend.open();
  await first.chat.send('tool');
  const decision = await first.chat.decision('staging', true);
  const other = await backend.open({ url: backend.server.url, threadId: first.runtime.getThreadId() });
  backend.proxy.cut();
  await first.chat.until('the cut', () => first.chat.snapshot.controller.error);
  await other.chat.decide('staging', false);
  await other.chat.until('the denial', () => other.chat.tool('staging').approval.state === 'denied');

  const sent = backend.proxy.requests.length;
  backend.proxy.restore();
  await expect(first.chat.snapshot.controller.respondToToolApproval(decision)).rejects.toMatchObject({ code: 'stale' });
  expect(backend.proxy.requests.slice(sent).map(({ method }) => method)).toEqual(['GET']);
  expect(first.chat.tool('staging').approval.state).toBe('denied');
});

testAppendedThroughReload((options) => backend.open(options));
