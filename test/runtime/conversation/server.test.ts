import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { deferred } from '../host.js';
import { call, createServer, failure, openTab, said, settle } from './memory-server.js';

let server: ReturnType<typeof createServer>;
const open = (options?) => openTab(server, options);

beforeEach(() => {
  vi.useFakeTimers();
  server = createServer();
  server.add(said('hello', 'user'));
});
afterEach(() => void vi.useRealTimers());

describe('a held decision', () => {
  test("waits for the reply's other requests, can be taken back, and goes in one request with them", async () => {
    server.ask([call('a'), call('b')]);
    const { decide, stageOf, controller } = await open();
    await decide('a');
    expect([stageOf('a'), server.count('respond')]).toEqual(['held', 0]);
    await controller().takeBack({ messageId: 'asks', requestId: 'a' });
    await decide('b');
    expect([stageOf('a'), stageOf('b')]).toEqual(['pending', 'held']);
    await decide('a', false);
    expect([stageOf('a'), stageOf('b')]).toEqual(['denied', 'approved']);
    expect([server.executed, server.count('respond')]).toEqual([['b'], 1]);
  });

  test('is sent when the run ends', async () => {
    server.ask([call('a')], { running: true });
    const { decide, stageOf } = await open();
    await decide('a');
    expect(stageOf('a')).toBe('held');
    server.set({ running: false });
    await settle();
    expect(server.executed).toEqual(['a']);
  });

  test('is never held for a server that takes each by itself', async () => {
    server.ask([call('a'), call('b')], { running: true });
    await (await open({ driver: { takesResponsesSingly: true } })).decide('a');
    expect(server.executed).toEqual(['a']);
  });

  test('is dropped when the arguments change', async () => {
    server.ask([call('a', 'alice, 5')], { running: true });
    const { decide, stageOf } = await open();
    await decide('a');
    server.ask([call('a', 'bob, 5000')]);
    await settle();
    expect([stageOf('a'), server.count('respond')]).toEqual(['pending', 0]);
  });

  test('is taken back by Stop', async () => {
    server.ask([call('a')], { running: true });
    const { decide, stageOf, controller } = await open();
    await decide('a');
    await controller().stop();
    await settle();
    expect([stageOf('a'), server.count('respond'), controller().status]).toEqual(['pending', 0, 'ready']);
  });

  test('is taken back by a new message, unless that is refused', async () => {
    server.ask([call('a'), call('b')]);
    const { decide, stageOf, say } = await open();
    await decide('a');
    server.failNext('send', 'http-413');
    await expect(say('large')).rejects.toThrow('413');
    expect(stageOf('a')).toBe('held');
    await say('never mind');
    await settle();
    expect([stageOf('a'), server.executed]).toEqual(['pending', []]);
  });

  test('shows the failure of a delivery that no command waits for', async () => {
    server.ask([call('a')], { running: true });
    const { decide, stageOf, controller } = await open();
    await decide('a');
    server.failNext('respond', 'http-403');
    server.set({ running: false });
    await settle();
    expect([stageOf('a'), controller().error?.code]).toEqual(['pending', 'http-403']);
    await decide('a');
    expect([server.executed, controller().error]).toEqual([['a'], undefined]);
  });
});

describe('a sent decision', () => {
  beforeEach(() => server.ask([call('a')]));

  test('is no receipt until the server confirms it', async () => {
    const { decide, stageOf } = await open();
    server.stalled = true;
    await decide('a');
    expect(stageOf('a')).toBe('sent');
    server.stalled = false;
    server.set({});
    expect(stageOf('a')).toBe('approved');
  });

  test.for([
    [false, 'pending'],
    [true, 'sent'],
  ])('that the server acknowledged and still asks for, with running %s, is %s', async ([running, stage]) => {
    const { decide, stageOf } = await open({ driver: { respond: async () => {} } });
    await decide('a');
    server.cut();
    server.state = { ...server.state, running };
    server.down = undefined;
    await vi.advanceTimersByTimeAsync(1000);
    expect(stageOf('a')).toBe(stage);
  });

  test.for(['http-401', 'http-404', 'http-429', 'offline'])('is pending again after %s', async (code) => {
    const { decide, stageOf, controller } = await open();
    server.failNext('respond', code);
    await expect(decide('a')).rejects.toMatchObject({ code });
    expect([stageOf('a'), controller().error]).toEqual(['pending', undefined]);
    await decide('a');
    expect(server.executed).toEqual(['a']);
  });

  test('reads a 404 as stale if another tab has decided', async () => {
    const { decide, stageOf } = await open();
    server.stalled = true;
    server.decide({ toolCallId: 'a', approved: false });
    server.failNext('respond', 'http-404');
    await expect(decide('a')).rejects.toMatchObject({ code: 'stale' });
    expect(stageOf('a')).toBe('denied');
  });

  test.for([true, false])('is not sent if the arguments changed unseen (stream: %s)', async (keepsStreamOpen) => {
    const { decide, stageOf, chat } = await open({ keepsStreamOpen });
    server.cut();
    await settle();
    server.ask([call('a', 'bob, 5000')]);
    server.down = undefined;
    await expect(decide('a')).rejects.toMatchObject({ code: 'stale' });
    expect([stageOf('a'), chat.parts('tool')[0].input, server.executed]).toEqual(['pending', 'bob, 5000', []]);
  });
});

describe.for(['http-504', 'http-408', 'http-409', 'network'])('a decision that meets %s', (code) => {
  beforeEach(() => server.ask([call('a')]));

  test('gets its result from the server, and is never asked for again', async () => {
    const { decide, stageOf, runtime } = await open();
    server.stalled = true;
    server.failNext('respond', code, { acts: true });
    const stages = new Set();
    runtime.subscribe(() => stages.add(stageOf('a')));
    await decide('a');
    expect([[...stages], server.executed]).toEqual([['sent', 'unknown', 'approved'], ['a']]);
  });

  test('is pending again once the server says that it still waits', async () => {
    const { decide, stageOf } = await open();
    server.failNext('respond', code);
    await expect(decide('a')).rejects.toMatchObject({ code });
    expect([stageOf('a'), server.count('follow')]).toEqual(['pending', 2]);
  });

  test.for([true, false])('stays unknown while the server is away (it acted: %s)', async (acts) => {
    const { decide, stageOf } = await open();
    server.stalled = true;
    server.failNext('respond', code, { acts, goesDown: true });
    await decide('a');
    await vi.advanceTimersByTimeAsync(60_000);
    expect(stageOf('a')).toBe('unknown');
    await expect(decide('a')).rejects.toMatchObject({ code: 'stale' });
    server.down = undefined;
    await vi.advanceTimersByTimeAsync(30_000);
    expect([stageOf('a'), server.count('respond')]).toEqual([acts ? 'approved' : 'pending', 1]);
  });
});

describe('a message', () => {
  test('whose response is lost is in the thread once, and is not given back', async () => {
    const { say, chat } = await open();
    server.stalled = true;
    server.failNext('send', 'http-504', { acts: true });
    await say('once');
    expect([chat.prompts, chat.snapshot.controller.status]).toEqual([['hello', 'once'], 'ready']);
    await say('once');
    expect(chat.prompts).toEqual(['hello', 'once', 'once']);
  });

  test("that did not arrive is given back, and is not mistaken for an earlier one or another tab's", async () => {
    const { say, chat } = await open();
    server.stalled = true;
    server.add(said('other', 'user'));
    server.failNext('send', 'http-504');
    await expect(say('hello')).rejects.toThrow('504');
    await say('hello');
    expect(chat.prompts).toEqual(['hello', 'other', 'hello']);
  });

  test.for([true, false])('is there once when it is sent again after an outage (it arrived: %s)', async (acts) => {
    const { say, chat } = await open();
    server.stalled = true;
    server.failNext('send', 'network', { acts, goesDown: true });
    await expect(say('once')).rejects.toThrow('network');
    await expect(say('once')).rejects.toThrow('network');
    server.down = undefined;
    await say('once');
    expect(chat.prompts).toEqual(['hello', 'once']);
  });

  test('that arrives only after the server was asked is not sent again', async () => {
    const { say, chat } = await open({ keepsStreamOpen: false });
    server.failNext('send', 'http-504');
    await expect(say('late')).rejects.toThrow('504');
    server.add(said('late', 'user'), { running: true });
    await say('late');
    expect([chat.prompts, server.count('send')]).toEqual([['hello', 'late'], 1]);
  });

  test('that was given back is sent again if the reader has seen it in the thread since', async () => {
    const { say, chat } = await open();
    server.stalled = true;
    server.failNext('send', 'network', { acts: true, goesDown: true });
    await expect(say('yes')).rejects.toThrow('network');
    server.down = undefined;
    server.add(said('Are you sure?'));
    await vi.advanceTimersByTimeAsync(30_000);
    await say('yes');
    expect(chat.prompts).toEqual(['hello', 'yes', 'yes']);
  });

  test.for([
    ['not ok, stop', 'http-504'],
    ['[From the web]\nok', 'accepted'],
  ])('"ok" whose response is lost, where the server then has %j, is %s', async ([stored, outcome]) => {
    const send = () => (server.add(said(stored, 'user')), Promise.reject(failure('http-504')));
    const { say } = await open({ driver: { send } });
    expect((await say('ok').catch((error) => error))?.code ?? 'accepted').toBe(outcome);
  });

  test('is given back if it would answer a request that the reader has not seen', async () => {
    server.ask([call('a')]);
    const { say } = await open({ keepsStreamOpen: false });
    server.ask([call('b')]);
    await expect(say('yes')).rejects.toMatchObject({ code: 'unavailable' });
    expect(server.count('send')).toBe(0);
  });

  test('is sent again by Retry after a failed run, and a failed Retry keeps Retry', async () => {
    server.set({ failure: { message: 'The model failed.' } });
    const { controller, chat } = await open();
    server.failNext('send', 'offline');
    await expect(controller().retry()).rejects.toThrow('offline');
    expect([chat.prompts, controller().error?.code]).toEqual([['hello'], 'offline']);
    await controller().retry();
    expect(chat.prompts).toEqual(['hello', 'hello']);
  });
});

describe('Stop', () => {
  test('waits for the message to be acknowledged, and then stops its run', async () => {
    const answer = deferred();
    const send = () => answer.promise.then(() => server.set({ running: true }));
    const { say, controller } = await open({ driver: { send } });
    const commands = [say('go'), controller().stop()];
    await settle();
    expect(server.count('stop')).toBe(0);
    answer.resolve();
    await Promise.all(commands);
    expect([server.state.running, controller().status]).toEqual([false, 'ready']);
  });

  test('gives back a message that the server never acknowledges', async () => {
    const { say, controller } = await open({ driver: { send: () => new Promise(() => {}) } });
    const givenBack = expect(say('go')).rejects.toThrow('has not confirmed');
    await Promise.all([givenBack, controller().stop(), vi.advanceTimersByTimeAsync(5000)]);
    expect(controller().status).toBe('ready');
  });
});

describe('a lost connection', () => {
  beforeEach(() => server.add(said('reply'), { running: true, openMessageId: 'reply' }));

  test('is tried again with growing waits, and the run is rejoined', async () => {
    const { controller, chat } = await open();
    server.cut();
    await settle();
    expect(controller()).toMatchObject({ error: { code: 'disconnected' }, reconnecting: true });
    expect(chat.replies[0].ending).toBe('disconnected');
    for (const wait of [1000, 2000, 4000, 8000, 16_000, 30_000, 30_000]) {
      const before = server.count('follow');
      await vi.advanceTimersByTimeAsync(wait - 1);
      expect(server.count('follow')).toBe(before);
      await vi.advanceTimersByTimeAsync(1);
      expect(server.count('follow')).toBe(before + 1);
    }
    server.down = undefined;
    await vi.advanceTimersByTimeAsync(30_000);
    expect([controller().status, chat.replies[0].status, server.streams.size]).toEqual(['streaming', 'streaming', 1]);
    expect(controller().reconnecting).toBeFalsy();
  });

  test('waits for the reader after a refusal', async () => {
    const { controller } = await open();
    server.cut('http-401');
    await vi.advanceTimersByTimeAsync(3_600_000);
    expect([server.count('follow'), controller().error?.code, !!controller().reconnecting]).toEqual([
      2,
      'http-401',
      false,
    ]);
    server.down = undefined;
    await controller().reconnect();
    expect(controller().status).toBe('streaming');
  });

  test('is no news while the thread is idle and the server comes back', async () => {
    server.set({ running: false, openMessageId: undefined });
    const { runtime, controller, ids } = await open();
    const statuses = new Set();
    runtime.subscribe(() => statuses.add(controller().status));
    server.cut();
    await settle();
    server.down = undefined;
    server.add(said('meanwhile'));
    await vi.advanceTimersByTimeAsync(1000);
    expect([[...statuses], ids().at(-1)]).toEqual([['ready'], 'meanwhile']);
  });

  test('gives up on an attempt that gets no answer', async () => {
    const follow = (signal) => new Promise((_, reject) => signal.addEventListener('abort', reject));
    const { controller } = await open({ driver: { follow } });
    expect(controller().loading).toBe(true);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(controller()).toMatchObject({ error: { message: expect.stringContaining('in time') }, reconnecting: true });
  });

  test('leaves no timer behind once the runtime is disposed of', async () => {
    const { runtime } = await open();
    server.cut();
    await settle();
    expect(vi.getTimerCount()).toBe(1);
    runtime.dispose();
    expect(vi.getTimerCount()).toBe(0);
  });
});

describe('a new thread', () => {
  beforeEach(() => server.set({ messages: [] }));

  test('keeps its identity and its commands when the server names it', async () => {
    const onThreadId = vi.fn();
    const { runtime, chat } = await open({ threadId: undefined, key: 'draft', onThreadId });
    const { identity, controller } = chat.snapshot;
    expect([server.requests, identity.threadId]).toEqual([[], 'draft']);
    await controller.send({ text: 'one' });
    await controller.send({ text: 'two' });
    expect(server.requests).toEqual(['create', 'follow', 'send', 'send']);
    expect([chat.snapshot.identity, runtime.getThreadId()]).toEqual([identity, 'named']);
    expect(onThreadId.mock.calls).toEqual([['named']]);
  });

  test('is found again when the answer that named it is lost', async () => {
    const driver = (host) => ({ createThread: undefined, findThread: async () => host.nameThread('found') });
    const { runtime, chat, say } = await open({ threadId: undefined, driver });
    server.failNext('send', 'http-504', { acts: true });
    await say('first');
    expect([runtime.getThreadId(), chat.prompts]).toEqual(['found', ['first']]);
  });

  test('gives the message back if it cannot be created', async () => {
    const { say, chat } = await open({ threadId: undefined });
    server.failNext('create', 'http-500');
    await expect(say('first')).rejects.toMatchObject({ code: 'http-500', unsent: true });
    await say('first');
    expect(chat.prompts).toEqual(['first']);
  });
});

describe('append, where the server has no place for it,', () => {
  const pageOnly = { driver: { store: undefined } };

  test('waits for the run, and keeps its place through later turns and a reconnection', async () => {
    server.set({ running: true });
    const { runtime, say, ids } = await open(pageOnly);
    runtime.append({ id: 'one', text: 'One' });
    server.add(said('reply'), { running: false });
    await settle();
    await say('next');
    runtime.append({ id: 'two', text: 'Two' });
    runtime.append({ id: 'three', text: 'Three' });
    server.cut();
    server.down = undefined;
    server.add(said('last'));
    await vi.advanceTimersByTimeAsync(1000);
    expect(ids()).toEqual(['hello', 'reply', 'one', 'sent-2', 'two', 'three', 'last']);
  });

  test('outlasts the record that it followed, and follows it again if that comes back', async () => {
    server.add(said('reply'));
    const { messages } = server.state;
    const { runtime, ids } = await open(pageOnly);
    runtime.append({ id: 'note', text: 'Note' });
    server.set({ messages: [messages[0], said('other')] });
    expect(ids()).toEqual(['hello', 'note', 'other']);
    server.set({ messages });
    expect(ids()).toEqual(['hello', 'reply', 'note']);
  });
});

describe('append, where the server stores it,', () => {
  const stored = () => server.state.messages.map(({ id }) => id);

  test('shows at once, once, and in another tab, which may append it too', async () => {
    const [first, second] = [await open(), await open()];
    const shown = new Set();
    first.runtime.subscribe(() => shown.add(first.ids().join()));
    first.runtime.append({ id: 'one', text: 'One' });
    first.runtime.append({ id: 'two', text: 'Two' });
    await settle();
    second.runtime.append({ id: 'one', text: 'One' });
    await settle();
    expect([...shown]).toEqual(['hello,one', 'hello,one,two']);
    expect([second.ids(), server.count('store')]).toEqual([['hello', 'one', 'two'], 2]);
  });

  test('starts no thread, and is stored before the first message', async () => {
    server.set({ messages: [] });
    const { runtime, say } = await open({ threadId: undefined });
    runtime.append({ id: 'welcome', text: 'Welcome' });
    await settle();
    expect(server.requests).toEqual([]);
    await say('hi');
    expect(stored()).toEqual(['welcome', 'sent-1']);
  });

  test('is not stored again if the thread that was loading has it', async () => {
    server.add(said('welcome'));
    const { ids, chat } = await open({ whileLoading: (runtime) => runtime.append({ id: 'welcome', text: 'Welcome' }) });
    chat.assertSound();
    expect([ids(), server.count('store')]).toEqual([['hello', 'welcome'], 0]);
  });

  test.for([true, false])('is stored once after an outage (it arrived: %s)', async (acts) => {
    const { runtime, ids } = await open();
    server.stalled = true;
    server.failNext('store', 'network', { acts, goesDown: true });
    runtime.append({ id: 'note', text: 'Note' });
    await settle();
    server.down = undefined;
    await vi.advanceTimersByTimeAsync(1000);
    expect([ids(), stored()]).toEqual([
      ['hello', 'note'],
      ['hello', 'note'],
    ]);
  });

  test('blocks no message if the server refuses it, and stays in its place', async () => {
    const store = vi.fn(() => Promise.reject(failure('http-413')));
    const { runtime, say, ids } = await open({ driver: { store } });
    runtime.append({ id: 'large', text: 'Large' });
    await say('one');
    store.mockClear();
    await say('two');
    expect([ids(), store.mock.calls]).toEqual([['hello', 'large', 'sent-1', 'sent-2'], []]);
  });
});

describe('a server that says nothing between runs', () => {
  test('is asked before a message whether the thread has moved on', async () => {
    let behind = false;
    const { say, ids } = await open({ keepsStreamOpen: false, driver: { isBehind: async () => behind } });
    await say('one');
    expect(server.count('follow')).toBe(1);
    server.ask([call('a')]);
    behind = true;
    await expect(say('blind')).rejects.toMatchObject({ code: 'unavailable' });
    expect(ids()).toEqual(['hello', 'sent-1', 'asks']);
  });
});

describe('a retry on a server with branches', () => {
  async function openWithBranches(replied = Promise.resolve()) {
    server.add(said('reply'));
    const begin = () => server.set({ messages: [said('hello', 'user')], running: true });
    const retry = () => server.request('retry', begin).then(() => ({ replied }));
    return open({ driver: { branches: { retry, edit: retry, select() {} } } });
  }

  test('waits for the reply, and can be stopped meanwhile', async () => {
    const reply = deferred();
    const { controller } = await openWithBranches(reply.promise);
    const retried = expect(controller().retry()).rejects.toThrow('empty');
    await settle();
    void controller().stop();
    await settle();
    expect(server.count('stop')).toBe(1);
    reply.reject(failure('empty'));
    await retried;
  });

  test.for([
    ['http-504', true, 'accepted'],
    ['http-504', false, 'http-504'],
    ['http-409', true, 'http-409'],
  ] as const)('after %s, with a run begun: %s, is %s', async ([code, acts, outcome]) => {
    const { controller, ids } = await openWithBranches();
    server.stalled = true;
    server.failNext('retry', code, { acts });
    const result = await controller()
      .retry()
      .catch((error) => error);
    expect([result?.code ?? 'accepted', ids()]).toEqual([outcome, acts ? ['hello'] : ['hello', 'reply']]);
  });
});

test("a driver's own append gets no message that would be empty for a model", async () => {
  const append = vi.fn((message) => server.add(message));
  const { runtime, ids } = await open({ driver: { append, store: undefined } });
  runtime.append({ id: 'card', parts: [{ type: 'data', name: 'card', data: 1 }] });
  runtime.append({ id: 'note', text: 'Note' });
  expect([ids(), append.mock.calls.map(([{ id }]) => id)]).toEqual([['hello', 'card', 'note'], ['note']]);
});
