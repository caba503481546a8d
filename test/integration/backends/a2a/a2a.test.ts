import { ClientFactory } from '@a2a-js/sdk/client';
import { createA2aRuntime } from '@ghost-ui/core/adapters/a2a';
import { WORDS } from '@ghost-ui/core/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { testAppendedThroughReload } from '../support/appended.js';
import { describeBackend, textOf } from '../support/conformance.js';
import { serve } from '../support/loopback.js';
import { startProxy } from '../support/proxy.js';
import { describeRemote, replyInBrowser } from './remote.js';
import { BYTES } from './executor.js';
import { startServer } from './server.js';

const backend = describeBackend('a2a', {
  startServer,
  open: createA2aRuntime,
  lacks: {
    toolApproval: 'The protocol has no tool calls.',
    reasoning: 'The protocol has no reasoning.',
    finishReasons: 'The protocol has no finish reasons.',
    retry: 'The server cannot regenerate a reply. After a failed run, retry sends the message again.',
  },
});

const say = (chat, text) => chat.snapshot.controller.send({ text });
const pending = (chat) =>
  chat.until('a question', () => chat.parts('input-request').find(({ state }) => state === 'pending'));
const answer = (chat, { requestId, revision }, answer) =>
  chat.snapshot.inputRequests.respond({ requestId, revision, values: { answer } });
const cancel = async (runtime, id) => (await runtime.getClient()).cancelTask({ id, tenant: '', metadata: undefined });

async function startAgent(options) {
  const server = await startServer(options);
  onTestFinished(server.close);
  return server;
}

const FILE = { type: 'file', name: 'logo.png', url: `data:image/png;base64,${BYTES.toString('base64')}` };
const REPORT = { type: 'data', name: 'report', data: { raw: 'kept', parts: [{ raw: 'kept too' }] } };

describe('tasks', () => {
  test('joins chunks, replaces artifacts and shows each status message once, live and after a reload', async () => {
    const { chat, runtime } = await backend.open();
    await chat.echo();
    expect(chat.replies[0].parts).toHaveLength(1);
    await say(chat, 'narrate');
    await chat.finished('Looking. Found it. Done.');
    const { runId } = chat.snapshot.identity;
    expect(chat.replies).toMatchObject([{ id: runId, metadata: { taskId: runId, state: 'TASK_STATE_COMPLETED' } }]);

    const { chat: reloaded } = await backend.open({ threadId: runtime.getThreadId() });
    await reloaded.finished('Looking. Found it. Done.');
    expect(reloaded.snapshot.messages).toEqual(chat.snapshot.messages);
  });

  test('loads history that is longer than a page, in order', async () => {
    const { chat, runtime } = await backend.open();
    for (let turn = 0; turn < 102; turn++) {
      // The server orders tasks by the millisecond of their last status.
      const last = Date.now();
      await expect.poll(Date.now).toBeGreaterThan(last);
      await chat.echo();
    }
    const { chat: reloaded } = await backend.open({ threadId: runtime.getThreadId() });
    await reloaded.until('history', () => reloaded.prompts.length);
    expect(reloaded.prompts).toEqual(chat.prompts);
  });

  test('finds its context when the response to the first message is lost', async () => {
    await (await backend.open()).chat.echo();
    const loseFirst = vi
      .fn(fetch)
      .mockImplementationOnce(fetch)
      .mockImplementationOnce(async (url, init) => {
        await (await fetch(url, init)).text();
        return new Response('', { status: 504 });
      });
    const { chat, runtime } = await backend.open({ fetch: loseFirst });
    await say(chat, 'echo lost');
    await chat.finished('Echo lost');
    expect([chat.prompts, !!runtime.getThreadId()]).toEqual([['echo lost'], true]);
  });

  test('shows a reply that has no task, and learns the context from it', async () => {
    const { chat, runtime } = await backend.open();
    await say(chat, 'direct hello');
    await chat.finished('Echo hello');
    expect(chat.snapshot.identity.runId).toBeUndefined();
    expect(runtime.getThreadId()).toBeTruthy();
  });

  test.for([
    ['error', 'failed', WORDS.modelError],
    ['reject', 'rejected', 'declined'],
  ])('reads "%s" as a failure, which retry sends again', async ([prompt, code, words]) => {
    const { chat } = await backend.open();
    await say(chat, prompt);
    await chat.available('retry');
    expect(chat.snapshot.controller.error).toEqual({ code, message: expect.stringContaining(words) });
    expect(chat.replies).toMatchObject([{ status: 'error', parts: [{ type: 'error', code }] }]);

    backend.proxy.fail(401);
    await expect(chat.snapshot.controller.retry()).rejects.toThrow('401');
    expect(chat.snapshot.controller.error.code).toBe('http-401');
    backend.proxy.restore();
    await chat.snapshot.controller.retry();
    expect(chat.prompts).toEqual([prompt, prompt]);
  });

  test('stops a task that the agent had not yet acknowledged', async () => {
    const { chat } = await backend.open();
    const sent = say(chat, 'slow early');
    const stopped = chat.snapshot.controller.stop();
    backend.server.release('early-accept');
    await Promise.all([sent, stopped]);
    expect(chat.replies).toMatchObject([{ status: 'stopped' }]);
  });

  test('gives the text back when Stop meets an agent that never answers', async () => {
    const { chat } = await backend.open();
    const sent = say(chat, 'slow never');
    await Promise.all([expect(sent).rejects.toThrow('has not confirmed'), chat.snapshot.controller.stop()]);
    expect([chat.prompts, chat.snapshot.controller.status]).toEqual([[], 'ready']);
  });

  test('does not call a task stopped that had finished before the request', async () => {
    const { chat, runtime } = await backend.open();
    const { key } = await chat.hold();
    backend.proxy.cut();
    await chat.until('the cut', () => chat.snapshot.controller.error);
    backend.server.release(key);
    const { chat: witness } = await backend.open({ url: backend.server.url, threadId: runtime.getThreadId() });
    await witness.finished(WORDS.beforeHold + WORDS.afterHold);
    backend.proxy.restore();
    await chat.snapshot.controller.stop();
    await chat.finished(WORDS.beforeHold + WORDS.afterHold);
  });

  test('resubscribes by itself when a gateway ends the stream, and goes on streaming', async () => {
    const { chat } = await backend.open();
    const { key } = await chat.hold();
    backend.proxy.end();
    await chat.until('the cut', () => chat.snapshot.controller.error?.code === 'disconnected');
    await chat.until('the recovery', () => chat.snapshot.controller.status === 'streaming');
    expect(textOf(chat.replies)).toBe(WORDS.beforeHold);
    backend.server.release(key);
    await chat.finished(WORDS.beforeHold + WORDS.afterHold);
  });

  test.for(['JSONRPC', 'HTTP+JSON'])('fails a task that the agent has forgotten, over %s', async (binding) => {
    const first = await startServer({ binding });
    const restarted = await startAgent({ binding });
    let origin = first.url;
    const redirect = (url, init) => fetch(url.replace(first.url, origin), init);
    const { chat } = await backend.open({ url: first.url, fetch: redirect });
    await chat.hold();
    origin = restarted.url;
    await first.close();
    await chat.available('retry');
    expect(chat.replies).toMatchObject([{ status: 'error' }]);
    expect(textOf(chat.replies)).toBe(WORDS.beforeHold);
  });
});

describe('pauses', () => {
  test('does not reopen a question when the answer starts with the old snapshot, even after a reload', async () => {
    const { chat, runtime } = await backend.open();
    await say(chat, 'question');
    await answer(chat, await pending(chat), 'hold-blue');
    expect(chat.parts('input-request')).toMatchObject([{ state: 'answered' }]);
    expect(chat.snapshot.controller.status).toBe('streaming');

    const { chat: reloaded } = await backend.open({ threadId: runtime.getThreadId() });
    await reloaded.until('history', () => reloaded.prompts.length);
    expect(reloaded.parts('input-request')).toEqual([]);
    backend.server.release('hold-blue');
    await chat.finished('You chose: hold-blue');
    await reloaded.finished('You chose: hold-blue');
  });

  test('raises the revision for each question, and takes typed text as the answer', async () => {
    const { chat } = await backend.open();
    await say(chat, 'twice');
    const first = await pending(chat);
    await answer(chat, first, 'one');
    expect(await pending(chat)).toMatchObject({ requestId: first.requestId, revision: first.revision + 1 });
    await expect(answer(chat, first, 'late')).rejects.toMatchObject({ code: 'stale' });
    await say(chat, 'two');
    await chat.finished('Thanks.');
    expect(chat.snapshot.identity.runId).toBe(first.requestId);
  });

  test('keeps a question across a reload and a failed answer, with no stream left open', async () => {
    const { chat: before, runtime } = await backend.open();
    await say(before, 'question');
    await pending(before);
    const { chat } = await backend.open({ threadId: runtime.getThreadId() });
    const question = await pending(chat);
    await expect.poll(backend.proxy.connections).toBe(0);
    backend.proxy.fail(500);
    await expect(answer(chat, question, 'red')).rejects.toThrow('500');
    await chat.until('the failure', () => chat.snapshot.controller.error);
    backend.proxy.restore();
    await answer(chat, question, 'blue');
    await chat.finished('You chose: blue');
    expect(chat.prompts).toEqual(['question', 'blue']);
  });

  test('goes on after the task that asked was cancelled elsewhere', async () => {
    const { chat, runtime } = await backend.open();
    await say(chat, 'question');
    await cancel(runtime, (await pending(chat)).requestId);
    await chat.echo();
    expect(chat.snapshot.messages[1].status).toBe('stopped');
  });

  test("does not take an answer or typed text for the answer to another tab's next question", async () => {
    const { chat, runtime } = await backend.open();
    await say(chat, 'twice');
    const first = await pending(chat);
    const { chat: answering } = await backend.open({ threadId: runtime.getThreadId() });
    const { chat: typing } = await backend.open({ threadId: runtime.getThreadId() });
    await Promise.all([pending(answering), pending(typing)]);
    await answer(chat, first, 'one');
    await pending(chat);
    await expect(answer(answering, first, 'late')).rejects.toMatchObject({ code: 'stale' });
    await expect(say(typing, 'late')).rejects.toMatchObject({ code: 'unavailable' });
    for (const view of [answering, typing]) expect(view.prompts).toEqual(['twice', 'one']);
  });

  test('shows auth-required as a notice, is not busy meanwhile, and goes on by itself', async () => {
    const { chat, runtime } = await backend.open();
    await say(chat, 'sign-in door');
    await chat.idle('the notice', () => chat.parts('error').length);
    const { chat: reloaded } = await backend.open({ threadId: runtime.getThreadId() });
    await reloaded.idle('the notice', () => reloaded.parts('error').length);
    for (const { replies, snapshot } of [chat, reloaded]) {
      expect(replies[0].parts).toMatchObject([{ code: 'auth-required', message: 'Sign in to your calendar.' }]);
      expect(snapshot.controller.status).toBe('ready');
    }
    backend.server.release('door');
    for (const view of [chat, reloaded]) await view.finished('Sign in to your calendar.Echo sign-in door');
    expect(chat.parts('error')).toEqual([]);
  });
});

describe('agents', () => {
  test.for([{ streaming: false }, { binding: 'HTTP+JSON' }, { legacy: true }])('speaks to %j', async (options) => {
    const server = await startAgent(options);
    const { chat, runtime } = await backend.open({ url: server.url });
    runtime.subscribe(() => expect(runtime.getSnapshot().controller.error).toBeUndefined());
    await chat.hold();
    await chat.snapshot.controller.stop();
    expect(chat.replies).toMatchObject([{ status: 'stopped' }]);
    await say(chat, 'question');
    await answer(chat, await pending(chat), 'blue');
    await chat.finished('You chose: blue');
    const { chat: reloaded } = await backend.open({ url: server.url, threadId: runtime.getThreadId() });
    await reloaded.echo();
  });

  test.for([{}, { legacy: true }])('receives bytes in a browser, which has no Buffer, from %j', async (options) => {
    const proxy = await startProxy((await startAgent(options)).url);
    onTestFinished(proxy.close);
    expect(await replyInBrowser(new URL('example.ts', import.meta.url), proxy.url, 'file')).toMatchObject([
      FILE,
      REPORT,
    ]);
  });

  test("uses the host's own client", async () => {
    const client = await new ClientFactory().createFromUrl(backend.server.url);
    const { chat, runtime } = await backend.open({ url: undefined, client });
    await say(chat, 'file');
    await chat.idle();
    expect(chat.replies[0].parts).toMatchObject([FILE, REPORT]);
    expect(await runtime.getClient()).toBe(client);
  });

  test('sends attachments only when asked to', async () => {
    const file = new File([BYTES], 'logo.png');
    const attachments = [{ id: 'a', name: file.name, mediaType: 'image/png', status: 'ready', file }];
    const send = async (options) => {
      const { chat, runtime } = await backend.open(options);
      await chat.snapshot.controller.send({ text: 'look', attachments });
      return (await backend.open({ threadId: runtime.getThreadId() })).chat;
    };
    await expect(send({})).rejects.toMatchObject({ code: 'unsupported' });
    const chat = await send({ inlineFiles: true });
    expect(await chat.until('the file', () => chat.parts('file')[0])).toMatchObject(FILE);
  });

  test("keeps the host's headers and fetch from another origin that the card names", async () => {
    const directory = await startAgent({ endpoint: backend.proxy.url });
    const hostFetch = vi.fn(fetch);
    const start = backend.proxy.requests.length;
    const { chat } = await backend.open({ url: directory.url, headers: { 'x-token': 'secret' }, fetch: hostFetch });
    await chat.echo();
    expect(hostFetch.mock.calls.map(([url]) => url)).toEqual([`${directory.url}/.well-known/agent-card.json`]);
    expect(backend.proxy.requests.slice(start).map(({ headers }) => headers['x-token'])).toEqual([undefined]);
  });

  test.for(['/agents/one', '/agents/one/', '/agents/one/.well-known/agent-card.json'])('finds %s', async (path) => {
    const start = backend.proxy.requests.length;
    await (await backend.open({ url: backend.proxy.url + path })).chat.echo();
    expect(backend.proxy.requests[start].path).toBe('/agents/one/.well-known/agent-card.json');
  });

  test('names an address that serves something other than a card', async () => {
    const other = await serve(() => Response.json({ hello: 'world' }));
    onTestFinished(other.close);
    await expect(say((await backend.open({ url: other.url })).chat, 'hi')).rejects.toThrow('is not the card');
    expect(() => createA2aRuntime({} as never)).toThrow('either a url or a client');
  });
});

describeRemote(backend, new URL('example.ts', import.meta.url));

testAppendedThroughReload((options) => backend.open(options));
