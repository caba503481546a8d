import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { WORDS } from '@ghost-ui/core/testing';
import {
  convertToModelMessages,
  isToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  lastAssistantMessageIsCompleteWithToolCalls,
  validateUIMessages,
} from 'ai';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { unref } from 'vue';
import { writeMessages } from '../../../../src/adapters/ai-sdk/binding.js';
import { Probe, textOf } from '../../../../src/testing/probe.js';
import { startProxy } from '../../../integration/backends/support/proxy.js';
import { outcome } from '../../../runtime/host.js';
import { CHATS } from './chats.js';
import { QUESTION_TOOL, startServer } from './server.js';

let server, proxy;
beforeAll(async () => {
  server = await startServer();
  proxy = await startProxy(server.url);
});
afterEach(() => {
  proxy.restore();
  server.bodies.length = 0;
});
afterAll(() => Promise.all([proxy.close(), server.close()]));

const controllerOf = (chat) => chat.snapshot.controller;
const failed = (chat, code?) =>
  chat.until(
    'a failure',
    () => controllerOf(chat).status === 'error' && (!code || controllerOf(chat).error?.code === code),
  );

describe.for(Object.entries(CHATS))('%s', ([, create]) => {
  async function open(options = {}, init = {}) {
    const store = await create(proxy.url, options, init);
    onTestFinished(() => store.dispose?.());
    return new Probe(store);
  }

  test('streams into new objects, and leaves the other messages and earlier snapshots alone', async () => {
    const chat = await open();
    await chat.echo();
    const { key, sent } = await chat.hold();
    await sent;
    const before = chat.snapshot.messages;
    server.release(key);
    await chat.finished(WORDS.beforeHold + WORDS.afterHold);
    expect(textOf(before.slice(-1))).toBe(WORDS.beforeHold);
    expect(chat.snapshot.messages.map((message, index) => message === before[index])).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });

  test('takes one of two sends, and none while it streams, although the SDK has no busy guard', async () => {
    const chat = await open();
    const { send } = controllerOf(chat);
    const [first, second] = await Promise.all([outcome(send({ text: 'hold busy' })), outcome(send({ text: 'Two' }))]);
    expect([first, second]).toEqual(['accepted', 'duplicate']);
    expect(await outcome(send({ text: 'Three' }))).toBe('unavailable');
    await chat.available('stop');
    await controllerOf(chat).stop();
    await chat.idle();
    expect(chat.prompts).toEqual(['hold busy']);
  });

  test('shows a stop as stopped, though the SDK leaves the text streaming, and can retry at once', async () => {
    const chat = await open();
    const { key } = await chat.hold();
    await controllerOf(chat).stop();
    await chat.idle();
    expect([controllerOf(chat).status, chat.replies[0].status]).toEqual(['ready', 'stopped']);
    server.release(key);
    await controllerOf(chat).retry();
    await chat.finished(WORDS.beforeHold + WORDS.afterHold);
  });

  test.for(['end', 'cut'])(
    'shows a stream that meets its %s before finish as disconnected, and resumes it once',
    async (how) => {
      const chat = await open({ resumable: true });
      await chat.echo();
      const { key } = await chat.hold();
      for (let round = 0; round < 2; round++) {
        proxy[how]();
        await failed(chat, 'disconnected');
        expect(chat.replies.map(({ status }) => status)).toEqual(['error']);
        proxy.restore();
        await controllerOf(chat).reconnect();
        await chat.until(
          'the replay',
          () => controllerOf(chat).status === 'streaming' && textOf(chat.replies) === WORDS.beforeHold,
        );
      }
      server.release(key);
      await chat.finished(WORDS.beforeHold + WORDS.afterHold);
      expect(chat.snapshot.messages).toHaveLength(4);
    },
  );

  test('rejoins a run by itself', async () => {
    const chat = await open({ resumable: true });
    const { key } = await chat.hold();
    proxy.end();
    await failed(chat, 'disconnected');
    expect(controllerOf(chat).reconnecting).toBe(true);
    server.release(key);
    await chat.finished(WORDS.beforeHold + WORDS.afterHold);
  });

  test.for(['end', 'cut'])(
    'after its stream met its %s, offers Retry when the server has nothing to resume',
    async (how) => {
      const chat = await open({ resumable: true });
      const { key } = await chat.hold();
      server.forget(server.bodies[0].id);
      proxy[how]();
      await failed(chat, 'disconnected');
      proxy.restore();
      await controllerOf(chat).reconnect();
      await chat.until('Reconnect to go', () => !controllerOf(chat).reconnect);
      expect([controllerOf(chat).error.code, controllerOf(chat).reconnecting]).toEqual(['disconnected', undefined]);
      server.release(key);
      await controllerOf(chat).retry();
      await chat.finished(WORDS.beforeHold + WORDS.afterHold);
    },
  );

  test('sends `body` with each kind of request, and gives the message back if that throws', async () => {
    let calls = 0;
    const body = async ({ fields }) => {
      if (fields.model === 'none') throw new Error('No such model.');
      return { call: ++calls };
    };
    const chat = await open({ body });
    await expect(controllerOf(chat).send({ text: 'echo', fields: { model: 'none' } })).rejects.toThrow(
      'No such model.',
    );
    await chat.idle('an empty thread', () => !chat.snapshot.messages.length);
    await chat.send('tool');
    await chat.decide('staging', false);
    await chat.finished(WORDS.afterTools);
    await controllerOf(chat).retry();
    await chat.decision('staging', true);
    expect(server.bodies.map(({ call, messages }) => [call, messages.length])).toEqual([
      [1, 1],
      [2, 2],
      [3, 1],
    ]);
  });

  test('gives back a message that the server turns down, and takes the next', async () => {
    const chat = await open();
    const { prompt } = await chat.echo();
    proxy.fail(413);
    await expect(controllerOf(chat).send({ text: 'echo large' })).rejects.toMatchObject({ code: 'http-413' });
    await chat.idle('the message to go', () => chat.prompts.length === 1);
    proxy.restore();
    const next = await chat.echo();
    expect(chat.prompts).toEqual([prompt, next.prompt]);
    expect(server.bodies.at(-1).messages).toHaveLength(3);
  });

  test("keeps a version's failure, and drops it with messages that the application replaces", async () => {
    const chat = await open();
    const { key } = await chat.hold();
    proxy.end();
    await failed(chat, 'disconnected');
    server.release(key);
    await controllerOf(chat).retry();
    await chat.finished(WORDS.beforeHold + WORDS.afterHold);
    await controllerOf(chat).selectVersion({ messageId: chat.replies[0].id, index: 0 });
    await expect.poll(() => unref(chat.store.chat.messages).at(-1).parts.at(-1).state).toBe('streaming');
    await failed(chat, 'disconnected');
    writeMessages(chat.store.chat, () => []);
    await chat.until('the error to go', () => controllerOf(chat).status === 'ready');
  });

  test('keeps three replies that have the same ID', async () => {
    const chat = await open();
    let expected = '';
    for (let turn = 0; turn < 3; turn++) {
      const { prompt, key } = await chat.echo('same-message-id');
      expected += `${prompt}Echo ${key}`;
    }
    expect(textOf(chat.snapshot.messages)).toBe(expected);
    expect(server.bodies.at(-1).messages.map(({ role }) => role)).toEqual([
      'user',
      'assistant',
      'user',
      'assistant',
      'user',
    ]);
  });

  test("follows a run that the application starts, and the application's `clearError`", async () => {
    const chat = await open();
    void chat.store.chat.sendMessage({ text: 'error 1' });
    await failed(chat);
    expect([controllerOf(chat).error.message, chat.replies[0].ending]).toEqual([WORDS.modelError, 'failed']);
    chat.store.chat.clearError();
    await chat.until('the error to go', () => controllerOf(chat).status === 'ready');
    void chat.store.chat.sendMessage({ text: 'echo 2' });
    await chat.finished('Echo 2');
    expect(chat.snapshot.messages[1].ending).toBe('failed');
  });

  test("reports a TypeError in the application's own callback as itself", async () => {
    const onToolCall = () => undefined.fetch();
    const chat = await open({ resumable: true }, { onToolCall });
    await chat.send('question');
    await failed(chat);
    expect(controllerOf(chat).error).toEqual({ message: expect.stringContaining('undefined') });
    expect([chat.replies[0].ending, controllerOf(chat).reconnecting]).toEqual(['failed', undefined]);
  });

  test.for([
    ['at once', undefined, 'teal'],
    ['once approved', true, 'teal'],
    ['never if denied', false, 'denied'],
  ])('runs a call of the `tools` option %s, and gives the model its outcome', async ([, approved, told]) => {
    const execute = vi.fn(async () => 'teal');
    const chat = await open({ tools: { [QUESTION_TOOL]: { execute, needsApproval: approved !== undefined } } });
    await chat.send('question');
    if (approved !== undefined) await chat.decide(WORDS.question, approved);
    await chat.idle('the reply', () => textOf(chat.replies).includes(told));
    expect([execute.mock.calls.length, server.bodies.length, chat.replies.length]).toEqual([
      approved === false ? 0 : 1,
      2,
      1,
    ]);
  });

  test('asks the reader for a call of the `tools` option that has no `execute`', async () => {
    const chat = await open({ tools: { [QUESTION_TOOL]: {} } });
    await chat.send('question');
    const { requestId } = await chat.until('a question', () => chat.parts('input-request')[0]);
    await chat.snapshot.inputRequests.respond({ requestId, revision: 0, values: { answer: 'teal' } });
    await chat.idle('the reply', () => textOf(chat.replies).includes('teal'));
  });

  describe('while a browser tool runs', () => {
    async function openRunning() {
      const sendAutomaticallyWhen = lastAssistantMessageIsCompleteWithToolCalls;
      const onFinish = vi.fn();
      const chat = await open({}, { onToolCall() {}, onFinish, sendAutomaticallyWhen });
      await chat.send('question');
      await expect.poll(() => onFinish.mock.calls.length && unref(chat.store.chat.status)).toBe('ready');
      expect([controllerOf(chat).status, chat.replies[0].status, chat.parts('tool')[0].state]).toEqual([
        'streaming',
        'streaming',
        'running',
      ]);
      return chat;
    }

    test('the reply is not complete, and goes on with its output', async () => {
      const chat = await openRunning();
      await chat.store.chat.addToolOutput({ toolCallId: chat.parts('tool')[0].toolCallId, output: 'teal' });
      await chat.idle('the reply', () => textOf(chat.replies).includes('teal'));
      expect([chat.replies[0].status, server.bodies.length]).toEqual(['complete', 2]);
    });

    test('Stop ends the wait', async () => {
      const chat = await openRunning();
      await controllerOf(chat).stop();
      await chat.idle('the stop', () => chat.replies[0].ending === 'stopped');
      await chat.echo();
    });
  });

  test('resolves a send that meets HTTP 500, shows the cause and retries', async () => {
    const chat = await open();
    proxy.fail(500);
    await controllerOf(chat).send({ text: 'echo again' });
    await failed(chat);
    expect(controllerOf(chat).error.message).toContain('The database is down.');
    expect(controllerOf(chat).reconnect).toBeUndefined();
    proxy.restore();
    await controllerOf(chat).retry();
    await chat.finished('Echo again');
    expect(chat.prompts).toEqual(['echo again']);
  });

  test('retries an older reply, and keeps what followed it as a version', async () => {
    const chat = await open();
    const { key, prompt } = await chat.echo();
    await chat.echo();
    const before = textOf(chat.snapshot.messages);
    const messageId = chat.snapshot.messages[1].id;
    await controllerOf(chat).retry({ messageId });
    await chat.finished(`Echo ${key}`);
    expect(chat.prompts).toEqual([prompt]);
    expect(server.bodies.at(-1)).toMatchObject({
      trigger: 'regenerate-message',
      messageId,
      messages: [{ role: 'user' }],
    });
    await controllerOf(chat).selectVersion({ messageId: chat.replies[0].id, index: 0 });
    await chat.until('the first version', () => textOf(chat.snapshot.messages) === before);
    await chat.echo();
    expect(server.bodies.at(-1).messages).toHaveLength(5);
  });

  test('sends files byte for byte, and keeps them through an edit', async () => {
    const chat = await open({ inlineFiles: true });
    const bytes = Uint8Array.from({ length: 256 }, (_, index) => index);
    const attachment = {
      id: 'f',
      name: 'all.bin',
      mediaType: 'application/pdf',
      status: 'ready',
      file: new Blob([bytes]),
    };
    await controllerOf(chat).send({ text: 'echo file', attachments: [attachment] });
    await chat.finished('Echo file');
    await chat.echo();
    await controllerOf(chat).editAndResubmit({ messageId: chat.snapshot.messages[0].id, text: 'echo edited' });
    await chat.finished('Echo edited');
    const url = `data:application/pdf;base64,${Buffer.from(bytes).toString('base64')}`;
    expect(server.bodies.at(-1).messages.map(({ parts }) => parts)).toEqual([
      [
        { type: 'file', mediaType: 'application/pdf', filename: 'all.bin', url },
        { type: 'text', text: 'echo edited' },
      ],
    ]);
  });

  describe.for([
    ['no sendAutomaticallyWhen', undefined],
    [
      "the SDK's own",
      (chat) =>
        lastAssistantMessageIsCompleteWithApprovalResponses(chat) || lastAssistantMessageIsCompleteWithToolCalls(chat),
    ],
  ])('with %s', ([, sendAutomaticallyWhen]) => {
    test('continues the same reply exactly once, after the last of its decisions', async () => {
      const chat = await open({}, { sendAutomaticallyWhen });
      const { key } = await chat.send('two-tools');
      const decisions = [
        await chat.decision('staging', true),
        { ...(await chat.decision('production', false)), reason: 'Not yet' },
      ];
      await Promise.all(decisions.map(controllerOf(chat).respondToToolApproval));
      await chat.finished(WORDS.afterTools);
      expect(chat.replies.map(({ id }) => id)).toEqual([decisions[0].messageId]);
      expect(chat.parts('tool')).toMatchObject([
        { state: 'output', approval: { state: 'approved' } },
        { state: 'cancelled', approval: { state: 'denied', reason: 'Not yet' } },
      ]);
      await chat.echo();
      expect([server.bodies.length, server.executions(key)]).toEqual([3, 1]);
    });

    test('answers a tool without execute exactly once', async () => {
      const chat = await open({ questionTools: [QUESTION_TOOL] }, { sendAutomaticallyWhen });
      await chat.send('question');
      const { requestId, prompt, fields } = await chat.until('a question', () => chat.parts('input-request')[0]);
      expect([prompt, fields[0].name]).toEqual([WORDS.question, 'colour']);
      await chat.snapshot.inputRequests.respond({ requestId, revision: 0, values: { colour: 'blue' } });
      await chat.idle('the reply', () => textOf(chat.replies).includes('"colour":"blue"'));
      expect(chat.parts('input-request')).toMatchObject([{ state: 'answered', values: { colour: 'blue' } }]);
      await chat.echo();
      expect(server.bodies).toHaveLength(3);
    });
  });

  test('asks again when its decisions are refused, and takes other ones', async () => {
    const chat = await open();
    const { key } = await chat.send('two-tools');
    const decide = async (target, approved) =>
      controllerOf(chat).respondToToolApproval(await chat.decision(target, approved));
    await decide('staging', true);
    await chat.idle();
    proxy.fail(401);
    await expect(decide('production', true)).rejects.toThrow(/token has expired/);
    await chat.idle('both to be pending', () =>
      chat.parts('tool').every(({ approval }) => approval.state === 'pending'),
    );
    proxy.restore();
    await decide('staging', false);
    await decide('production', true);
    await chat.finished(WORDS.afterTools);
    expect(chat.parts('tool').map(({ state }) => state)).toEqual(['cancelled', 'output']);
    expect(server.executions(key)).toBe(1);
  });

  test('cancels approvals that the user writes past, also one that was decided but not sent', async () => {
    const chat = await open();
    const { key } = await chat.send('two-tools');
    const late = await chat.decision('production', true);
    await controllerOf(chat).respondToToolApproval(await chat.decision('staging', true));
    await chat.echo();
    expect(chat.parts('tool').map(({ state }) => state)).toEqual(['cancelled', 'cancelled']);
    // A server on ai 7.0 refuses a history with an open request.
    const sent = await validateUIMessages({ messages: server.bodies.at(-1).messages });
    expect(sent[1].parts.filter(isToolUIPart).map(({ state }) => state)).toEqual(['output-error', 'output-error']);
    expect(await outcome(controllerOf(chat).respondToToolApproval(late))).toBe('stale');
    expect(server.executions(key)).toBe(0);
  });

  test('goes on past a call with no result, which streamText would refuse', async () => {
    const chat = await open({ questionTools: [QUESTION_TOOL] });
    await chat.send('question');
    await chat.idle('a question', () => chat.parts('input-request').length);
    await chat.echo();
    expect(chat.parts('input-request').map(({ state }) => state)).toEqual(['cancelled']);
  });
});

describe('a chat that Ghost creates', () => {
  function open(options = {}) {
    const runtime = createAiSdkRuntime({ url: proxy.url, ...options });
    onTestFinished(runtime.dispose);
    return { runtime, chat: new Probe(runtime) };
  }

  test.for(['approved', 'denied'])('never offers a decision that policy has %s', async (policy) => {
    const { runtime, chat } = open({ body: { policy } });
    const attempts = [];
    runtime.subscribe(() => {
      const tool = chat.tool('staging');
      if (tool?.approval?.state !== 'pending') return;
      const target = { messageId: chat.replies[0].id, toolCallId: tool.toolCallId, approvalId: tool.approval.id };
      attempts.push(outcome(controllerOf(chat).respondToToolApproval({ ...target, approved: true })));
    });
    await chat.send('tool');
    await chat.idle('the outcome', () => chat.tool('staging')?.approval?.state === policy);
    expect(new Set(await Promise.all(attempts))).toEqual(new Set(['invalid']));
    expect(server.bodies).toHaveLength(1);
  });

  test("shows the application's own stop as stopped", async () => {
    const { runtime, chat } = open();
    await chat.hold();
    await runtime.chat.stop();
    expect([controllerOf(chat).status, chat.replies[0].status]).toEqual(['ready', 'stopped']);
  });

  test('sends an upload by its absolute address, which the server can read', async () => {
    vi.stubGlobal('document', { baseURI: 'https://app.example/chat/' });
    onTestFinished(() => void vi.unstubAllGlobals());
    const { chat } = open({
      fetch: async (url, init) => ((sent = JSON.parse(init.body)), new Response(null, { status: 500 })),
    });
    let sent;
    const attachment = { id: 'f', name: 'a.pdf', mediaType: 'application/pdf', status: 'ready', url: '/uploads/a.pdf' };
    await controllerOf(chat).send({ text: 'Read this', attachments: [attachment] });
    const [{ content }] = await convertToModelMessages(sent.messages);
    expect(content[0].data.url.href).toBe('https://app.example/uploads/a.pdf');
  });

  test('reads its options anew for each request', async () => {
    const { runtime, chat } = open({ body: { model: 'small' } });
    const onFinish = vi.fn();
    runtime.setOptions({
      url: proxy.url,
      body: { model: 'large' },
      headers: { 'x-team': 'a' },
      chatOptions: { onFinish },
    });
    await chat.echo();
    expect([server.bodies[0].model, proxy.requests.at(-1).headers['x-team']]).toEqual(['large', 'a']);
    expect(onFinish).toHaveBeenCalledOnce();
  });

  test('remembers a stop that no view was watching', async () => {
    const { runtime, chat } = open();
    await chat.hold();
    chat.unsubscribe();
    await controllerOf(chat).stop();
    await runtime.chat.sendMessage({ text: 'echo next' });
    expect(chat.snapshot.messages.map(({ status }) => status)).toEqual(['complete', 'stopped', 'complete', 'complete']);
  });

  test('makes no request until it is used, and refuses files unless asked to inline them', async () => {
    const fetch = vi.fn();
    const messages = [{ id: 'u', role: 'user', parts: [{ type: 'text', text: 'Saved' }] }];
    const { runtime, chat } = open({ fetch, messages, threadId: 'garden', revision: 2, resumable: true });
    expect(runtime.getServerSnapshot()).toMatchObject({
      identity: { threadId: 'garden', revision: 2 },
      messages: [{ id: 'u' }],
    });
    expect(await outcome(controllerOf(chat).send({ text: 'x', attachments: [{ status: 'ready' }] }))).toBe(
      'unsupported',
    );
    expect(fetch).not.toHaveBeenCalled();
  });
});

test('an existing chat outlives its runtime, and one that cannot be watched is refused', async () => {
  const runtime = CHATS["React's Chat"](proxy.url, {}, { id: 'garden' });
  const chat = new Probe(runtime);
  const { key } = await chat.hold();
  runtime.dispose();
  server.release(key);
  await expect.poll(() => runtime.chat.status).toBe('ready');
  expect(runtime.chat.lastMessage.parts.at(-1).text).toContain(WORDS.afterHold);
  expect(chat.snapshot.identity.threadId).toBe('garden');
  expect(() => createAiSdkRuntime({ chat: { messages: [], status: 'ready', sendMessage() {} } })).toThrow('subscribe');
  expect(() => createAiSdkRuntime({})).toThrow('url');
  expect(() => createAiSdkRuntime({ url: proxy.url, chat: runtime.chat })).toThrow('not both');
});

test('a `chat` that is undefined is not passed', async () => {
  const runtime = createAiSdkRuntime({ url: proxy.url, chat: undefined });
  onTestFinished(runtime.dispose);
  await new Probe(runtime).echo();
});
