import { createPageConversation } from '@ghost-ui/core/adapter-kit';
import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { MISSING_RESULT } from '../../../runtime/adapter/tools.js';
import { createMessageList } from '../../../src/adapters/local/message-list.js';
import { Probe, textOf } from '../../../src/testing/probe.js';
import { deferred, outcome, question, text } from '../host.js';

const failure = (code) => Object.assign(new Error(code), { code });
const call = (input, toolCallId = input) => ({
  type: 'tool',
  toolCallId,
  toolName: 'pay',
  input,
  state: 'approval',
  approval: { id: 'approval', state: 'pending' },
});
const file = (name, more = {}) => ({
  id: name,
  name,
  mediaType: 'text/plain',
  status: 'ready',
  file: new Blob(['abc']),
  ...more,
});

/** Each reply is a list of values to yield, errors to throw and promises to wait for. Once they are used up, the model says OK. */
function open(replies = [], options = {}) {
  const requests = [];
  const runtime = createLocalRuntime({
    async *run(context) {
      requests.push(context);
      for (const step of replies.shift() ?? ['OK']) {
        if (step instanceof Error) throw step;
        yield await step;
      }
    },
    ...options,
  });
  onTestFinished(runtime.dispose);
  const chat = new Probe(runtime, 2000);
  const controller = () => chat.snapshot.controller;
  return {
    runtime,
    chat,
    requests,
    controller,
    reopen: () => open(replies, { saved: JSON.parse(JSON.stringify(runtime.save())) }),
    stageOf: (input) => chat.tool(input).approval.unconfirmed?.stage,
    decide: async (input, approved, more = {}) =>
      controller().respondToToolApproval({ ...(await chat.decision(input, approved)), ...more }),
    async say(words = 'Hello') {
      await controller().send({ text: words });
      await chat.idle();
    },
  };
}

describe('a held decision', () => {
  test.for([
    ['Stop', ({ controller }) => controller().stop()],
    ['a cut stream', (_, stream) => stream.reject(failure('disconnected'))],
  ])('is taken back by %s, and can be made again', async ([, interrupt]) => {
    const stream = deferred();
    const opened = open([[call('alice'), stream.promise]]);
    await opened.controller().send({ text: 'Pay' });
    await opened.decide('alice', true);
    expect([opened.stageOf('alice'), opened.chat.tool('alice').approval.state]).toEqual(['held', 'pending']);
    await interrupt(opened, stream);
    await opened.chat.idle();
    expect([opened.stageOf('alice'), opened.requests.length]).toEqual([undefined, 1]);
    await opened.decide('alice', true);
    await opened.chat.finished('OK');
  });

  test('stays with its own call when the model repeats the ID', async () => {
    const repeat = deferred();
    const { chat, controller, decide, requests } = open([[call('alice', 'call'), repeat.promise]]);
    await controller().send({ text: 'Pay' });
    await decide('alice', true);
    repeat.resolve(call('bob', 'call'));
    await decide('bob', false);
    await chat.finished('OK');
    expect(requests[1].decisions.map(({ seen, approved }) => [seen.input, approved])).toEqual([
      ['alice', true],
      ['bob', false],
    ]);
  });

  test('goes with a new message if it is a denial or an answer, and not if it is an approval', async () => {
    const { chat, say, decide, requests } = open([[call('alice'), call('bob'), question(), call('carol')]]);
    await say();
    await decide('alice', true);
    await decide('bob', false, { reason: 'Not him.' });
    await chat.snapshot.inputRequests.respond({ requestId: 'question', revision: 1, values: { answer: 'Monday' } });
    await say('Go on');
    const settled = [
      { state: 'cancelled', approval: { state: 'pending' } },
      { state: 'cancelled', approval: { state: 'denied', reason: 'Not him.' } },
      { state: 'answered', values: { answer: 'Monday' } },
      { state: 'cancelled' },
    ];
    expect(requests[1]).toMatchObject({ decisions: [], messages: [{}, { parts: settled }, {}] });
    expect(chat.snapshot.messages[1].parts).toMatchObject(settled);
  });
});

describe('a decision that changes arguments', () => {
  const asked = { payee: 'alice', amount: 900 };
  const edited = { payee: 'alice', amount: 90 };
  const edit = { input: { amount: 90 } };
  const payment = { ...call(asked, 'pay'), approval: { id: 'approval', state: 'pending', editable: ['amount'] } };
  const shown = ({ chat }) => chat.snapshot.messages[1].parts[0];
  const approve = ({ chat, controller }) =>
    controller().respondToToolApproval({
      messageId: chat.snapshot.messages[1].id,
      toolCallId: 'pay',
      approvalId: 'approval',
      approved: true,
      ...edit,
    });

  test('shows the new values while it is held, and leaves them in the call', async () => {
    const stream = deferred();
    const opened = open([[payment, stream.promise]]);
    await opened.controller().send({ text: 'Pay' });
    await vi.waitFor(() => expect(shown(opened).state).toBe('approval'));
    await approve(opened);
    expect(shown(opened)).toMatchObject({ input: asked, approval: { unconfirmed: { stage: 'held', ...edit } } });
    stream.resolve('Wait.');
    await vi.waitFor(() => expect(opened.requests).toHaveLength(2));
    await opened.chat.idle();
    expect(opened.requests[1]).toMatchObject({ decisions: [edit], messages: [{}, { parts: [{ input: edited }, {}] }] });
    expect(shown(opened.reopen())).toMatchObject({ input: edited, approval: { state: 'approved', ...edit } });
  });

  test.for([
    ['its request is lost', [failure('network')]],
    ['the run breaks off', ['Paying.', failure('disconnected')]],
  ])('is repeated with the new values after a reload, when %s', async ([, reply]) => {
    const first = open([[payment], reply]);
    await first.say();
    await approve(first);
    await first.chat.idle();
    const second = first.reopen();
    expect(shown(second)).toMatchObject({ input: edited, approval: { unconfirmed: { stage: 'unknown', ...edit } } });
    await second.controller().sendAgain({ messageId: second.chat.snapshot.messages[1].id, requestId: 'approval' });
    expect(second.requests[0].decisions).toMatchObject([edit]);
    expect(second.requests[0].messages[1].parts[0].input).toEqual(edited);
  });
});

describe('a decision whose request fails', () => {
  test.for(['offline', 'http-400', 'http-401', 'http-429'])('with %s is pending again', async (code) => {
    const { chat, say, decide } = open([[call('alice')], [failure(code)]]);
    await say();
    const { messages } = chat.snapshot;
    await expect(decide('alice', true)).rejects.toMatchObject({ code });
    expect(chat.snapshot.messages).toEqual(messages);
  });

  test.for(['headers', 'body'])('because %s throws is pending again', async (name) => {
    const { runtime, say, decide, stageOf } = open([[call('alice')]]);
    await say();
    runtime.setOptions({
      [name]: () => JSON.parse('{'),
      async *run({ fetch }) {
        yield await fetch('/never-called');
      },
    });
    await expect(decide('alice', true)).rejects.toThrow(/JSON/);
    expect(stageOf('alice')).toBeUndefined();
  });

  test.for(['network', 'disconnected', 'not-an-api', 'http-408', 'http-500', 'http-504'])(
    'with %s has an unknown outcome, and the model hears that the tool may have run',
    async (code) => {
      const first = open([[call('alice')], [failure(code)]]);
      await first.say();
      await first.decide('alice', true);
      const { chat, say, requests } = first.reopen();
      expect(chat.tool('alice').approval).toMatchObject({
        state: 'approved',
        unconfirmed: { stage: 'unknown', repeatable: true },
      });
      await say('And now?');
      expect(requests[0].messages[1].parts).toMatchObject([{ state: 'error', error: MISSING_RESULT.unknown }]);
      expect(chat.tool('alice').approval.unconfirmed).toEqual({ stage: 'unknown', approved: true });
    },
  );

  test('with 409 reads as already decided, even if it was a denial', async () => {
    const { chat, say, decide, requests, controller } = open([[call('alice')], [failure('http-409')]]);
    await say();
    await decide('alice', false);
    expect(chat.tool('alice')).toMatchObject({ state: 'input', approval: { unconfirmed: { alreadyDecided: true } } });
    expect(await outcome(controller().sendAgain({ messageId: chat.replies[0].id, requestId: 'approval' }))).toBe(
      'stale',
    );
    await say();
    expect(requests[2].messages[1].parts[0].error).toBe(MISSING_RESULT.unknown);
  });
});

describe('a message', () => {
  test.for(['offline', 'http-400', 'http-413', 'http-415', 'http-422'])('goes back after %s', async (code) => {
    const { chat, controller } = open([[failure(code)]]);
    await expect(controller().send({ text: 'Hello' })).rejects.toMatchObject({ code });
    expect([chat.snapshot.messages, controller().status]).toEqual([[], 'ready']);
  });

  test('stays after a 503, shows that it got no reply, and is sent as one with the next', async () => {
    const { chat, say, requests } = open([[failure('http-503')]]);
    await say('One');
    expect(chat.snapshot.messages).toHaveLength(1);
    await say('Two');
    expect(chat.snapshot.messages.map(({ ending }) => ending)).toEqual([undefined, 'failed', undefined, undefined]);
    expect([requests[1].messages.length, textOf(requests[1].messages), requests[1].prompt]).toEqual([
      1,
      'One\n\nTwo',
      'Two',
    ]);
  });

  test('that is stopped before the first word says so, also after a reload', async () => {
    const { controller, reopen } = open([[deferred().promise]]);
    const sent = controller().send({ text: 'Hello' });
    await controller().stop();
    await sent;
    expect(reopen().chat.replies).toMatchObject([{ status: 'stopped', ending: 'stopped', parts: [] }]);
  });

  test('may have uploaded files without inlineFiles, and no others', async () => {
    const { chat, controller } = open();
    expect(await outcome(controller().send({ text: '', attachments: [file('a')] }))).toBe('unsupported');
    await controller().send({ text: '', attachments: [file('a', { url: 'https://files.example/a' })] });
    expect(chat.parts('file')).toMatchObject([{ url: 'https://files.example/a' }]);
  });

  test('loses only the files that an edit removes, and its first version keeps them', async () => {
    const { chat, controller } = open([], { inlineFiles: true });
    await controller().send({ text: 'Read', attachments: [file('a'), file('b')] });
    await chat.idle();
    const messageId = chat.snapshot.messages[0].id;
    await controller().editAndResubmit({ messageId, text: '', removedFiles: [0] });
    await chat.idle();
    expect(chat.snapshot.messages[0].parts).toMatchObject([{ name: 'b' }]);
    await controller().selectVersion({ messageId, index: 0 });
    expect(chat.snapshot.messages[0].parts).toMatchObject([{ name: 'a' }, { name: 'b' }, { text: 'Read' }]);
  });

  test('gives its fields to the body function, also for a retry', async () => {
    const { chat, controller, requests } = open([], { threadId: 'garden', body: (context) => context });
    await controller().send({ text: 'Hello', fields: { model: 'large' } });
    await chat.idle();
    await controller().retry();
    expect(requests.map(({ body }) => body)).toEqual(
      Array(2).fill({ model: 'large', threadId: 'garden', fields: { model: 'large' } }),
    );
  });

  test("goes on after a decision with its turn's fields, or after a reload with the decision's", async () => {
    const before = open([[call('rent')], [call('gas')]]);
    await before.controller().send({ text: 'Pay', fields: { model: 'large' } });
    await before.decide('rent', true, { fields: { model: 'small' } });
    await before.chat.decision('gas', true);
    await before.chat.idle();
    const after = before.reopen();
    await after.decide('gas', true, { fields: { model: 'huge' } });
    await after.chat.finished('OK');
    expect([...before.requests, ...after.requests].map(({ body }) => body?.model)).toEqual(['large', 'large', 'huge']);
  });
});

describe('a retry', () => {
  test.for([
    ['fails', [failure('http-500')], 'http-500'],
    ['is empty', [], 'empty'],
  ])('whose reply %s leaves the thread and its saved form as they were', async ([, reply, code]) => {
    const { runtime, chat, say, controller } = open([['One'], ['Two'], reply]);
    await say();
    await say();
    const [{ messages }, saved] = [chat.snapshot, runtime.save()];
    await expect(controller().retry({ messageId: messages[1].id })).rejects.toMatchObject({ code });
    expect([chat.snapshot.messages, runtime.save()]).toEqual([messages, saved]);
  });

  test('of a run that wrote nothing makes no version', async () => {
    const { chat, say, controller } = open([[failure('http-500')]]);
    await say();
    await controller().retry();
    await chat.finished('OK');
    expect(chat.replies[0].versions).toBeUndefined();
  });

  test('of a welcome is refused, and sends nothing', async () => {
    const { controller, requests } = open([], { messages: [text('welcome', 'assistant')] });
    expect([await outcome(controller().retry()), requests]).toEqual(['stale', []]);
  });

  test('keeps each version with its own ending and failure', async () => {
    const { chat, say, controller } = open([['Half', failure('disconnected')]]);
    await say();
    await controller().retry();
    await chat.finished('OK');
    await controller().selectVersion({ messageId: chat.replies[0].id, index: 0 });
    expect([chat.replies[0].ending, controller().error.code]).toEqual(['disconnected', 'disconnected']);
  });
});

describe('a message from outside', () => {
  test('is sent as history, and shows once however often it is appended', async () => {
    const { runtime, chat, say, requests } = open();
    for (let times = 0; times < 2; times++) runtime.append({ id: 'welcome', text: 'Welcome!' });
    await say();
    expect([textOf(requests[0].messages), chat.snapshot.messages.length]).toEqual(['Welcome!Hello', 3]);
  });

  test('waits behind an open request, also through a reload', async () => {
    const first = open([[call('alice')]]);
    await first.say();
    first.runtime.append({ text: 'Aside.' });
    const { chat, decide, runtime } = first.reopen();
    await decide('alice', true);
    await chat.idle('the message to join the thread', () => runtime.getMessages().length === 3);
    expect(textOf(chat.snapshot.messages)).toBe('HelloOKAside.');
  });

  test.for([{}, { text: 5 }, { actor: 'user', text: 'Hi' }])('%j is refused', (message) => {
    expect(() => open().runtime.append(message)).toThrow(expect.objectContaining({ code: 'invalid' }));
  });
});

test.for([
  [{ version: 2 }, /newer Ghost UI/],
  [{ facts: 'none' }, /damaged/],
  [{ facts: [['a', { replies: { shown: 3, others: [] } }]] }, /damaged/],
])('a saved value with %j is refused', ([change, cause]) => {
  expect(() => open([], { saved: { version: 1, threadId: 't', messages: [], ...change } })).toThrow(cause);
});

test('an application that turns a command off without a reason gets no control for it', () => {
  const { capabilities } = open([], { availability: { retry: false, edit: 'Not on this plan.' } }).chat.snapshot;
  expect([capabilities.retry.hidden, capabilities.edit.hidden]).toEqual([true, undefined]);
});

test('a burst lets Stop through', async () => {
  const { chat, controller } = open([], {
    async *run() {
      for (;;) yield 'word ';
    },
  });
  await controller().send({ text: 'Hello' });
  await new Promise((resolve) => setTimeout(resolve));
  await controller().stop();
  expect(chat.replies[0].ending).toBe('stopped');
});

describe('a run that was cut', () => {
  async function openCut(rejoin) {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const list = createMessageList([]);
    const runtime = createPageConversation({}, (host) => ({
      ...list.storage,
      projection: { draft: (message) => message },
      start(turn, run) {
        list.startTurn(turn);
        list.add('Half');
        run.accept();
        run.end({ error: failure('disconnected') });
      },
      rejoin: (signal) => rejoin(signal, host),
    })).createRuntime();
    onTestFinished(runtime.dispose);
    const controller = () => runtime.getSnapshot().controller;
    await controller().send({ text: 'Hello' });
    return { runtime, controller };
  }

  test('is asked for with growing pauses, for as long as it takes', async () => {
    const rejoin = vi.fn(() => Promise.reject(failure('network')));
    const { runtime, controller } = await openCut(rejoin);
    await vi.advanceTimersByTimeAsync((1 + 2 + 4 + 8 + 16 + 30 + 30) * 1000);
    expect([rejoin.mock.calls.length, controller().reconnecting]).toEqual([7, true]);
    rejoin.mockImplementation(async (_, host) => !host.beginRun().end());
    await vi.advanceTimersByTimeAsync(30_000);
    expect([controller().status, runtime.getSnapshot().messages[1].ending]).toEqual(['ready', undefined]);
  });

  test('is given up once the server has none', async () => {
    const { controller } = await openCut(async () => false);
    await vi.advanceTimersByTimeAsync(1000);
    expect(controller()).toMatchObject({
      error: { code: 'disconnected' },
      reconnect: undefined,
      reconnecting: undefined,
    });
  });

  test('is not replayed into a newer turn', async () => {
    const rejoin = vi.fn(() => deferred().promise);
    const { controller } = await openCut(rejoin);
    await vi.advanceTimersByTimeAsync(1000);
    await controller().send({ text: 'Next' });
    expect(rejoin.mock.calls[0][0].aborted).toBe(true);
  });
});

describe('an appended message', () => {
  test('does not keep the reader from sending a decision of unknown outcome again', async () => {
    const { runtime, chat, controller, say, decide } = open([[call('alice')], [failure('http-504')], ['Paid.']]);
    await say();
    await decide('alice', true);
    await chat.idle();
    runtime.append({ text: 'We are looking into it.' });
    await controller().sendAgain({ messageId: chat.replies[0].id, requestId: 'approval' });
    await chat.idle();
    expect(chat.replies.map((reply) => textOf([reply]))).toEqual(['Paid.', 'We are looking into it.']);
  });
});
