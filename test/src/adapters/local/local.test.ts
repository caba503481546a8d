import { createLocalRuntime, readText } from '@ghost-ui/core/adapters/local';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Probe, textOf } from '../../../../src/testing/probe.js';
import { listen } from '../../../integration/backends/support/loopback.js';
import { createModel } from '../../../integration/backends/support/model.js';
import { approvalTool, deferred, outcome, question, text } from '../../../runtime/host.js';
import { createDeployChat } from './examples/approval.js';
import { store } from './examples/endpoint.js';
import { createScriptedRun } from './scripted-run.js';

function open(run, options = {}) {
  const runtime = createLocalRuntime({ run, ...options });
  onTestFinished(runtime.dispose);
  const chat = new Probe(runtime);
  const controller = () => chat.snapshot.controller;
  async function say(text = 'Hello') {
    await controller().send({ text });
    await chat.idle();
  }
  return { runtime, chat, controller, say };
}

const yielding = (...values) =>
  async function* () {
    yield* values;
  };
const scripted = (options?) => open(createScriptedRun(createModel()), options);

describe('a run', () => {
  test('joins strings, and adds or replaces parts by their IDs', async () => {
    const progress = (data) => ({ type: 'data', id: 'p', name: 'progress', data });
    const call = { type: 'tool', toolCallId: 'c', toolName: 'search' };
    const { chat, say } = open(
      yielding(
        'One',
        '',
        undefined,
        ' two',
        progress(1),
        { ...call, state: 'running', input: 'x' },
        'Three',
        progress(2),
        { ...call, state: 'output', output: 7 },
        '!',
      ),
    );
    await say();
    expect(chat.replies[0].parts).toEqual([
      { type: 'text', id: 'text-0', text: 'One two' },
      progress(2),
      { ...call, state: 'output', input: 'x', output: 7 },
      { type: 'text', id: 'text-1', text: 'Three!' },
    ]);
  });

  test('projects one message for a token', async () => {
    const messages = Array.from({ length: 50 }, (_, index) => text(`m${index}`, 'user'));
    const mapAuthor = vi.fn();
    const { say } = open(
      async function* () {
        yield 'One';
        mapAuthor.mockClear();
        yield ' two';
        expect(mapAuthor).toHaveBeenCalledOnce();
        mapAuthor.finished = true;
      },
      { messages, mapAuthor },
    );
    await say();
    expect(mapAuthor.finished).toBe(true);
  });

  test.for([
    ['throws', () => JSON.parse('{'), /JSON/],
    ['yields bytes', yielding(new Uint8Array(1)), /strings or parts/],
  ])('that %s fails with its cause, and keeps the prompt', async ([, run, cause]) => {
    const { chat, controller, say } = open(run);
    await say();
    expect(controller()).toMatchObject({ status: 'error', error: { message: expect.stringMatching(cause) } });
    expect([chat.prompts, chat.snapshot.capabilities.retry.available]).toEqual([['Hello'], true]);
  });

  test.for(['stop', 'dispose'])('that ignores its signal is cut off by %s, and then closed', async (how) => {
    const [held, closed] = [deferred(), deferred()];
    const { runtime, chat, controller } = open(async function* ({ signal }) {
      try {
        yield 'So far';
        await held.promise;
        yield 'Late';
      } finally {
        closed.resolve(signal.aborted);
      }
    });
    await controller().send({ text: 'Hello' });
    await chat.until('text', () => textOf(chat.replies));
    await (how === 'stop' ? controller().stop() : runtime.dispose());
    held.resolve();
    expect(await closed.promise).toBe(true);
    expect(runtime.getMessages()[1]).toMatchObject({ status: 'stopped', parts: [{ text: 'So far' }] });
  });

  test('must be given', () => expect(() => createLocalRuntime({})).toThrow('async generator'));
});

describe('the thread', () => {
  test('is cut at a retried reply, and at an edited message, which keeps its files', async () => {
    const { chat, controller, say } = scripted({ inlineFiles: true });
    const attachments = [{ id: 'f', name: 'a.txt', mediaType: 'text/plain', status: 'ready', file: new Blob(['abc']) }];
    await controller().send({ text: 'echo 1', attachments });
    await chat.idle();
    await say('echo 2');
    const [first, reply] = chat.snapshot.messages;
    await controller().retry({ messageId: reply.id });
    await chat.finished('Echo 1');
    await controller().editAndResubmit({ messageId: first.id, text: 'echo 3' });
    await chat.finished('Echo 3');
    expect(chat.snapshot.messages).toMatchObject([
      { id: first.id, parts: [{ url: 'data:text/plain;base64,YWJj' }, { text: 'echo 3' }] },
      {},
    ]);
  });

  test('is restored without a run, and a reply that was streaming reads as stopped', () => {
    const run = vi.fn();
    const { runtime } = open(run, {
      threadId: 'garden',
      messages: [text('u', 'user'), { ...text('a', 'assistant'), status: 'streaming' }],
    });
    expect(runtime.getServerSnapshot()).toMatchObject({
      identity: { threadId: 'garden' },
      messages: [{ id: 'u' }, { status: 'stopped' }],
    });
    expect(run).not.toHaveBeenCalled();
  });
});

describe('decisions and answers', () => {
  const asks = [approvalTool({}, { input: 'room' }), question(), 'May I?'];
  const ANSWER = { requestId: 'question', revision: 1, values: { answer: 'Monday' } };

  test('continue the reply once, together, in a text of its own', async () => {
    const run = vi.fn(yielding('Booked.')).mockImplementationOnce(yielding(...asks));
    const { chat, controller, say } = open(run);
    await say();
    const decision = await chat.decision('room', true);
    await controller().respondToToolApproval(decision);
    expect(run).toHaveBeenCalledOnce();
    await chat.snapshot.inputRequests.respond(ANSWER);
    await chat.finished('May I?Booked.');
    expect(run.mock.calls[1][0]).toMatchObject({ prompt: 'Hello', decisions: [decision], answers: [ANSWER] });
    expect(chat.replies).toMatchObject([
      { parts: [{ approval: { state: 'approved' } }, { state: 'answered' }, { text: 'May I?' }, { text: 'Booked.' }] },
    ]);
  });

  test('are pending again if the endpoint refuses them', async () => {
    const run = vi.fn(async function* ({ fetch }) {
      yield await fetch('/reply');
    });
    run.mockImplementationOnce(yielding(...asks));
    const { chat, controller, say } = open(run, { fetch: async () => new Response('', { status: 401 }) });
    await say();
    const [asking] = chat.replies;
    await controller().respondToToolApproval(await chat.decision('room', true));
    await expect(chat.snapshot.inputRequests.respond(ANSWER)).rejects.toThrow(/401/);
    expect([chat.replies, controller().status]).toEqual([[asking], 'ready']);
    expect(await outcome(controller().respondToToolApproval(await chat.decision('room', false)))).toBe('accepted');
  });

  test('have an unknown outcome if the run throws, because it may have acted first', async () => {
    const { chat, controller, say } = open(vi.fn(() => JSON.parse('{')).mockImplementationOnce(yielding(asks[0])));
    await say();
    await controller().respondToToolApproval(await chat.decision('room', true));
    expect(chat.tool('room')).toMatchObject({ state: 'input', approval: { unconfirmed: { stage: 'unknown' } } });
  });

  test('that no run has had are neither saved nor shown once the user writes on', async () => {
    const { runtime, chat, controller, say } = scripted();
    await say('two-tools key');
    await controller().respondToToolApproval(await chat.decision('staging', true));
    expect(runtime.getMessages()[1].parts[0].approval.state).toBe('pending');
    await chat.echo();
    expect(chat.parts('tool').map(({ state }) => state)).toEqual(['cancelled', 'cancelled']);
  });

  test.for(['ends', 'is disposed of'])('wait until the run that asked %s', async (how) => {
    const held = deferred();
    const run = vi.fn(yielding('Booked.')).mockImplementationOnce(async function* () {
      yield asks[0];
      await held.promise;
    });
    const { runtime, chat, controller } = open(run);
    await controller().send({ text: 'Hello' });
    const deciding = outcome(controller().respondToToolApproval(await chat.decision('room', true)));
    if (how !== 'ends') runtime.dispose();
    held.resolve();
    expect(await deciding).toBe('accepted');
    await new Promise((resolve) => setTimeout(resolve));
    expect(run).toHaveBeenCalledTimes(how === 'ends' ? 2 : 1);
  });
});

test('readText joins split characters, and shows a broken connection as disconnected', async () => {
  let response;
  const bytes = Buffer.from('Grüße 🌍');
  const server = await listen((request, outgoing) =>
    (response = outgoing).write(`${request.headers['x-tenant']}: ${bytes.subarray(0, 2)}`),
  );
  onTestFinished(server.close);
  const { chat, controller } = open(
    async function* ({ fetch }) {
      yield* readText(await fetch(server.url));
    },
    { headers: { 'x-tenant': 'north' } },
  );
  await controller().send({ text: 'Hello' });
  await chat.until('the start', () => textOf(chat.replies));
  response.write(bytes.subarray(2, -2));
  await chat.until('the middle', () => textOf(chat.replies) === 'north: Grüße ');
  response.write(bytes.subarray(-2));
  await chat.until('the end', () => textOf(chat.replies) === 'north: Grüße 🌍');
  response.destroy();
  await chat.idle();
  expect([controller().error.code, chat.replies[0].status]).toEqual(['disconnected', 'error']);
});

describe('the examples in the docs', () => {
  test('stream from an endpoint', async () => {
    vi.stubGlobal(
      'fetch',
      async (_url, { body }) => new Response(`Echo ${textOf(JSON.parse(body).messages).slice(5)}`),
    );
    onTestFinished(() => void vi.unstubAllGlobals());
    await new Probe(store).echo();
  });

  test.for([true, false])('deploy only when approved: %s', async (approved) => {
    const deploy = vi.fn(async () => 'ok');
    const chat = new Probe(createDeployChat(deploy));
    await chat.send('tool');
    await chat.decide('staging', approved);
    await chat.finished(approved ? 'Deployed.' : 'Nothing was deployed.');
    expect([chat.tool('staging').state, deploy.mock.calls.length]).toEqual(approved ? ['output', 1] : ['cancelled', 0]);
  });
});
