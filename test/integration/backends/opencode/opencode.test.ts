import { createOpenCodeRuntime } from '@ghost-ui/core/adapters/opencode';
import { awaitsReader, findParts } from '@ghost-ui/core/chat-model';
import { WORDS } from '@ghost-ui/core/testing';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeRemote } from '../a2a/remote.js';
import { describeBackend, textOf } from '../support/conformance.js';
import { describeSteering } from '../support/steering.js';
import { startServer } from './server.js';

const backend = describeBackend('opencode', {
  startServer,
  // The server loads its provider during the first prompt.
  timeout: 120_000,
  open: createOpenCodeRuntime,
  runsWhileAsking: true,
  lacks: {
    retry: 'The server cannot regenerate a reply. After a failed run, retry sends the message again.',
    repeatedCallIds: 'The server keeps one result for both calls. Each is still asked for with its own arguments.',
    repeatedMessageIds: 'The server gives each message its ID.',
  },
});

const say = (chat, text) => chat.snapshot.controller.send({ text });
const decide = async (chat, target, decision) =>
  chat.snapshot.controller.respondToToolApproval({ ...(await chat.decision(target, true)), ...decision });
const pending = (chat) =>
  chat.until('a question', () => chat.parts('input-request').find(({ state }) => state === 'pending'));

async function reload(runtime) {
  const { chat } = await backend.open({ threadId: runtime.getThreadId() });
  await chat.until('history', () => chat.prompts.length);
  return chat;
}

// These bypass the proxy, so they run before the test that kills the server under their pooled connections.
describeRemote(backend, new URL('example.ts', import.meta.url));

test('reads a mentioned file for the model, is told to call a mentioned agent, and shows both in the text', async () => {
  const { chat, runtime } = await backend.open();
  const { data: folders } = await backend.server.client.path.get();
  writeFileSync(join(folders.directory, 'a #1.txt'), 'The plums are ripe.');
  const mentions = [
    { char: '@', id: 'a #1.txt', label: 'a #1.txt', type: 'file', text: '@a #1.txt', start: 9 },
    { char: '@', id: 'general', label: 'general', type: 'agent', text: '@general', start: 19 },
  ];
  const text = 'echo one @a #1.txt @general';
  await chat.snapshot.controller.send({ text, mentions });
  await chat.idle('a reply', () => chat.replies.at(-1)?.status === 'complete');
  const sent = JSON.stringify(backend.server.histories.at(-1).at(-1));
  expect(sent).toContain('The plums are ripe.');
  expect(sent).toContain('subagent: general');
  expect((await reload(runtime)).snapshot.messages[0].parts).toMatchObject([{ type: 'text', text, mentions }]);
});

describe('permissions', () => {
  test('keeps the native IDs, and asks although the server says that the tool is running', async () => {
    const { chat, runtime } = await backend.open();
    await chat.send('tool');
    const { messageId: messageID, toolCallId: callID, approvalId } = await chat.decision('staging', true);
    const sessionID = runtime.getThreadId();
    const { data: requests } = await runtime.client.permission.list();
    expect(requests.find(({ id }) => id === approvalId)).toMatchObject({ sessionID, tool: { messageID, callID } });
    const { data: message } = await runtime.client.session.message({ sessionID, messageID });
    expect(message.parts.at(-1).state.status).toBe('running');

    await chat.decide('staging', true);
    await chat.finished(WORDS.afterTools);
    expect(chat.replies.map(({ parts }) => parts.map(({ type }) => type))).toEqual([['tool'], ['text']]);
  });

  test('asks again after "once", and not after "always"', async () => {
    const { chat } = await backend.open();
    for (const [key, decision] of [['first', {}], ['second', { choiceId: 'always' }], ['third']]) {
      await say(chat, `always ${key}`);
      if (decision) {
        await chat.decision(key, true);
        expect(chat.tool(key).approval.choices).toEqual([
          { id: 'always', label: 'Always allow', covers: ['bash: basename *'] },
        ]);
        await decide(chat, key, decision);
      }
      await chat.finished(WORDS.afterTools);
      expect(chat.tool(key)).toMatchObject({ state: 'output', output: `${key}\n` });
    }
  });

  test('one rejection denies every waiting call and ends the turn without a reply', async () => {
    const { chat } = await backend.open();
    const { key } = await chat.send('two-tools');
    await chat.decision('production', false);
    await chat.decide('staging', false);
    await chat.idle();
    const denied = { state: 'cancelled', approval: { state: 'denied' } };
    expect(chat.replies).toMatchObject([{ parts: [denied, denied] }]);
    expect(backend.server.executions(key)).toBe(0);
  });

  test.for([true, false])('takes two decisions that are given at once, approved: %s', async (approved) => {
    const { chat } = await backend.open();
    const { key } = await chat.send('two-tools');
    const decisions = [await chat.decision('staging', approved), await chat.decision('production', approved)];
    await Promise.all(decisions.map((decision) => chat.snapshot.controller.respondToToolApproval(decision)));
    await chat.idle();
    expect(chat.parts('tool').map(({ approval }) => [approval.state, approval.unconfirmed])).toEqual(
      decisions.map(() => [approved ? 'approved' : 'denied', undefined]),
    );
    expect(backend.server.executions(key)).toBe(approved ? 2 : 0);
  });

  test('asks for two calls with one ID by their own arguments, although the server merges them', async () => {
    const { chat: before, runtime } = await backend.open();
    const { key } = await before.send('same-call-id');
    await before.decision('production', true);
    await before.decide('staging', true);
    await before.until('the result', () => before.tool('staging').state === 'output');
    const chat = await reload(runtime);
    await chat.decide('production', false);
    await before.idle();
    expect(
      before
        .parts('tool')
        .map(({ approval }) => approval.state)
        .sort(),
    ).toEqual(['approved', 'denied']);
    expect(before.tool('staging').output).toContain('Deployed to staging');
    expect(backend.server.executions(key)).toBe(1);
  });

  test('passes on the reason for a denial, and shows it after a reload', async () => {
    const { chat, runtime } = await backend.open();
    await chat.send('tool');
    await decide(chat, 'staging', { approved: false, reason: 'Not on a Friday.' });
    await chat.idle();
    expect((await reload(runtime)).tool('staging').approval).toMatchObject({
      state: 'denied',
      reason: 'Not on a Friday.',
    });
  });

  test('a stop cancels the request that the server keeps listing, and is neither a denial nor ready early', async () => {
    const { chat, runtime } = await backend.open();
    await chat.send('tool');
    const { approvalId } = await chat.decision('staging', true);
    const whenIdle = chat.idle().then(() => chat.replies);
    await chat.snapshot.controller.stop();
    const cancelled = [{ status: 'stopped', parts: [{ state: 'cancelled' }] }];
    expect(await whenIdle).toMatchObject(cancelled);
    expect((await runtime.client.permission.list()).data.map(({ id }) => id)).toContain(approvalId);
    expect((await reload(runtime)).replies).toMatchObject(cancelled);

    // This rejection settles the leftover too, and the call has the same ID.
    await chat.send('failing-tool');
    await chat.decide(WORDS.brokenTarget, false);
    await chat.idle();
    expect(chat.parts('tool').map(({ approval }) => approval?.state)).toEqual([undefined, 'denied']);
  });

  test('reads a command that exits with an error as failed', async () => {
    const { chat } = await backend.open();
    await chat.send('failing-tool');
    await chat.decide(WORDS.brokenTarget, true);
    await chat.finished(WORDS.afterTools);
    expect(chat.parts('tool')).toMatchObject([{ state: 'error', error: `${WORDS.toolError}\nExit code 3` }]);
  });

  test("offers a subagent's permission in the thread that waits for it, also after a reload", async () => {
    const { chat, runtime } = await backend.open();
    const { chat: bystander } = await backend.open();
    await bystander.echo();
    await say(chat, 'subagent nested');
    await chat.decision('staging', true);
    await (await reload(runtime)).decide('staging', true);
    await chat.finished(WORDS.afterTools);
    expect(chat.tool('staging').approval.state).toBe('approved');
    expect(backend.server.executions('nested')).toBe(1);
    expect(bystander.snapshot.messages).toHaveLength(2);
  });

  test("offers the permission of a subagent's own subagent, also after a reload", async () => {
    const { chat, runtime } = await backend.open();
    await say(chat, 'delegate deep');
    await chat.decision('staging', true);
    const reloaded = await reload(runtime);
    for (const shown of [chat, reloaded]) {
      await expect
        .poll(() => findParts(shown.snapshot.messages, awaitsReader))
        .toMatchObject([{ agent: 'general', path: [{}, {}], part: { toolName: 'bash' } }]);
    }
    await reloaded.decide('staging', true);
    await chat.finished(WORDS.afterTools);
    expect(backend.server.executions('deep')).toBe(1);

    const outline = (shown) =>
      findParts<any>(shown.replies, () => true).map(
        ({ path = [], part }) => `${path.length} ${part.toolName ?? part.type}`,
      );
    const expected = ['0 task', '1 task', '2 bash', '2 text', '1 text', '0 text'];
    for (const shown of [chat, reloaded, await reload(runtime)])
      await expect.poll(() => outline(shown)).toEqual(expected);
  });

  test('learns on reconnecting of a decision that was made elsewhere', async () => {
    const { chat } = await backend.open();
    const { key } = await chat.send('tool');
    const decision = await chat.decision('staging', true);
    backend.proxy.cut();
    await chat.until('the cut', () => chat.snapshot.controller.error);
    await backend.server.client.permission.reply({ requestID: decision.approvalId, reply: 'reject' });
    backend.proxy.restore();
    await expect(chat.snapshot.controller.respondToToolApproval(decision)).rejects.toThrow();
    await chat.idle('the denial', () => chat.tool('staging').approval?.state === 'denied');
    expect(backend.server.executions(key)).toBe(0);
  });
});

test('an undo hides its turn, also after a reload, and the next message takes its place', async () => {
  const { chat, runtime } = await backend.open();
  await chat.echo();
  await chat.echo();
  const [first] = chat.prompts;
  const messageID = chat.snapshot.messages[2].id;
  await runtime.client.session.revert({ sessionID: runtime.getThreadId(), messageID }, { throwOnError: true });
  await expect.poll(() => chat.prompts).toEqual([first]);
  expect((await reload(runtime)).snapshot.messages).toHaveLength(2);
  await chat.echo();
  expect(chat.snapshot.messages).toHaveLength(4);
  expect(chat.replies[0].usage).toMatchObject({
    inputTokens: 30,
    cachedInputTokens: 20,
    outputTokens: 7,
    reasoningTokens: 2,
  });
});

test('a reply has its model’s context window where the page asks for it', async () => {
  const { chat } = await backend.open({ contextWindows: true });
  await chat.echo();
  await expect.poll(() => chat.replies[0].usage.contextWindow).toBe(1_000_000);
});

test('a permission from the routes under /api is decided there, also after a reload', async () => {
  const { chat, runtime } = await backend.open();
  await chat.echo();
  const sessionID = runtime.getThreadId();
  const { permission } = runtime.client.v2.session;
  await permission.create({ sessionID, action: 'external_directory', resources: ['/staging'] }, { throwOnError: true });
  await chat.decision('staging', true);
  await (await reload(runtime)).decide('staging', true);
  await expect.poll(() => chat.tool('staging').approval.state).toBe('approved');
  expect((await permission.list({ sessionID })).data.data).toEqual([]);
});

describe('what the page adds', () => {
  const author = { name: 'Support' };
  const outline = (chat) => chat.snapshot.messages.map(({ id, actor, external }) => (external ? id : actor));

  test('an appended message reaches the model, a second tab and a reload, and starts no run', async () => {
    const { chat, runtime } = await backend.open();
    runtime.append({ id: 'welcome', text: 'Welcome aboard.' });
    await chat.echo();
    const other = await reload(runtime);
    const { histories } = backend.server;
    const runs = histories.length;
    runtime.append({ id: 'note', text: 'I reset your password.', author });
    await other.until('the note', () => outline(other).includes('note'));
    await chat.echo();
    expect(histories.length).toBe(runs + 1);
    expect(JSON.stringify(histories.at(-1))).toMatch(
      /Welcome aboard\..*Echo .*from Support:\\n\\nI reset your password/,
    );

    const reloaded = await backend.open({ threadId: runtime.getThreadId() });
    reloaded.runtime.append({ id: 'welcome', text: 'Welcome aboard.' });
    await reloaded.chat.until('history', () => reloaded.chat.prompts.length);
    for (const view of [chat, reloaded.chat]) {
      await view.until('one welcome', () => outline(view).length === 6);
      expect(outline(view)).toEqual(['welcome', 'user', 'assistant', 'note', 'user', 'assistant']);
      expect(view.snapshot.messages[3]).toMatchObject({ author, parts: [{ text: 'I reset your password.' }] });
    }
  });

  test('body reaches the prompt, which may have fields that the server does not know', async () => {
    const { chat } = await backend.open({ prompt: { system: 'Be brief.' }, body: { system: 'Be kind.', tenant: 7 } });
    await chat.echo();
    expect(JSON.stringify(backend.server.histories.at(-1))).toContain('Be kind.');
  });
});

describe('questions', () => {
  test('asks several at once, and keeps them and their answers across reloads', async () => {
    const { chat: before, runtime } = await backend.open();
    await say(before, 'survey');
    await pending(before);
    const chat = await reload(runtime);
    const { requestId, revision, fields } = await pending(chat);
    expect(fields).toMatchObject([
      { type: 'choice', label: 'Which size?', allowOther: true },
      { type: 'choices', label: 'Which days?' },
    ]);
    const values = { [fields[0].name]: 'XL', [fields[1].name]: ['Mon', 'Tue'] };
    await chat.snapshot.inputRequests.respond({ requestId, revision, values });
    await chat.finished(WORDS.afterTools);
    expect((await reload(runtime)).parts('input-request')).toMatchObject([{ state: 'answered', values }]);
  });

  test.for(['reject', 'stop'])('cancels a question on %s', async (way) => {
    const { chat, runtime } = await backend.open();
    await chat.send('question');
    const { requestId } = await pending(chat);
    await (way === 'stop' ? chat.snapshot.controller.stop() : runtime.rejectQuestion(requestId));
    await chat.idle();
    expect(chat.parts('input-request')).toMatchObject([{ state: 'cancelled' }]);
    await expect(runtime.rejectQuestion(requestId)).rejects.toMatchObject({ code: 'stale' });
  });
});

describe('the stream', () => {
  test('keeps the text that history lacks mid-stream, and never shows a tail without its start', async () => {
    const { chat, runtime } = await backend.open();
    const { key } = await chat.hold();
    backend.proxy.end();
    await chat.until('the cut', () => chat.snapshot.controller.error?.code === 'disconnected');
    await chat.until('the recovery', () => chat.snapshot.controller.status === 'streaming');
    expect(textOf(chat.replies)).toBe(WORDS.beforeHold);

    const late = await reload(runtime);
    const shown = new Set();
    late.store.subscribe(() => shown.add(textOf(late.replies)));
    backend.server.release(key);
    for (const view of [chat, late]) await view.finished(WORDS.beforeHold + WORDS.afterHold);
    expect(shown).not.toContain(WORDS.afterHold);
  });

  test('reports a 401 on the stream, which the SDK alone would retry for ever', async () => {
    const { chat: before, runtime } = await backend.open();
    const { key } = await before.echo();
    backend.proxy.fail(401);
    const { chat } = await backend.open({ threadId: runtime.getThreadId() });
    expect(await chat.until('the failure', () => chat.snapshot.controller.error)).toMatchObject({ code: 'http-401' });
    backend.proxy.restore();
    await chat.snapshot.controller.reconnect();
    await chat.finished(`Echo ${key}`);
  });

  test('rejects a send that the server accepts and then cannot run, each time', async () => {
    const { chat: before, runtime } = await backend.open();
    const { prompt } = await before.echo();
    const { chat } = await backend.open({ threadId: runtime.getThreadId(), prompt: { agent: 'nobody' } });
    await expect(say(chat, 'hello')).rejects.toThrow('Agent not found');
    await expect(say(chat, 'hello')).rejects.toThrow();
    expect(chat.prompts).toEqual([prompt]);
    // A retry would send the earlier message.
    expect([chat.snapshot.controller.status, chat.snapshot.capabilities.retry.support]).toEqual([
      'ready',
      'unsupported',
    ]);
  });

  test('refuses a session of another folder, whose events it would never get', async () => {
    const { chat: before, runtime } = await backend.open({ directory: `${backend.server.otherDirectory}/` });
    const { key } = await before.echo();
    const threadId = runtime.getThreadId();
    const { chat } = await backend.open({ threadId });
    await expect(say(chat, 'hello')).rejects.toThrow(`belongs to ${backend.server.otherDirectory}`);
    await (
      await backend.open({ threadId, directory: `${backend.server.otherDirectory}/` })
    ).chat.finished(`Echo ${key}`);
  });

  test('takes no more messages once the session is deleted', async () => {
    const { chat, runtime } = await backend.open();
    await chat.echo();
    await runtime.client.session.delete({ sessionID: runtime.getThreadId() });
    await chat.until('send to be off', () => chat.snapshot.capabilities.send.reason === 'This session was deleted.');
    await expect(say(chat, 'hello')).rejects.toMatchObject({ code: 'unavailable' });
  });

  test('reports a failure that comes before any reply, and offers a retry', async () => {
    const { chat } = await backend.open({ prompt: { model: { providerID: 'fx', modelID: 'missing' } } });
    await say(chat, 'hello');
    await chat.available('retry');
    expect(chat.snapshot.controller.error.message).toMatch(/^Model not found[^\n]*$/);
    expect(chat.prompts).toEqual(['hello']);
  });

  test("shows the server's own retries, and stops them", async () => {
    const { chat } = await backend.open();
    await say(chat, 'overloaded');
    expect((await chat.until('a retry', () => chat.parts('activity')[0])).label).toContain(WORDS.modelError);
    await chat.snapshot.controller.stop();
    await chat.idle();
    expect(chat.replies).toMatchObject([{ status: 'stopped', parts: [] }]);
  });

  test("sends an attachment with the host's own client, and hides the text that the server adds", async () => {
    const { chat } = await backend.open({ url: undefined, client: backend.server.client, inlineFiles: true });
    const file = new File(['secret recipe'], 'note.txt');
    const attachments = [{ id: 'a', name: file.name, mediaType: 'text/plain', status: 'ready', file }];
    await chat.snapshot.controller.send({ text: 'echo file', attachments });
    await chat.finished('Echo file');
    expect(chat.snapshot.messages[0].parts).toMatchObject([{ text: 'echo file' }, { type: 'file', name: 'note.txt' }]);
  });

  test('marks a reply that a crash left unfinished, and withdraws its approval', async () => {
    const { chat } = await backend.open();
    const { key } = await chat.send('tool');
    await chat.decision('staging', true);
    backend.proxy.cut();
    await backend.server.restart();
    backend.proxy.restore();
    await chat.snapshot.controller.reconnect();
    await chat.available('retry');
    expect(chat.replies).toMatchObject([{ status: 'error' }]);
    expect(chat.tool('staging').approval).toBeUndefined();
    await chat.echo();
    expect(backend.server.executions(key)).toBe(0);
  });
});

describeSteering(backend);
