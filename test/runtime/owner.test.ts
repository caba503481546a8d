import { createId, createRuntimeOwner, failureOf, withCapabilities } from '@ghost-ui/core/adapter-kit';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createNotes } from './examples/adapter.js';
import { createNotebook } from './examples/store.js';
import { createHost, OFF, ON, outcome } from './host.js';

afterEach(() => vi.unstubAllGlobals());

describe('declared capabilities', () => {
  const declare = (status, rules?) => {
    const input = createHost().source.getSnapshot();
    return withCapabilities({ ...input, controller: { ...input.controller, status } }, rules).capabilities;
  };

  test.for(['ready', 'error'])('let a turn start, and nothing be stopped, when %s', (status) => {
    expect(declare(status)).toMatchObject({ send: ON, edit: ON, retry: { ...ON, target: 'latest' }, stop: OFF });
  });

  test.for(['submitted', 'streaming'])('leave stop, decisions and answers when %s', (status) => {
    expect(declare(status)).toMatchObject({
      send: OFF,
      edit: OFF,
      retry: OFF,
      stop: ON,
      toolApproval: ON,
      clarification: ON,
    });
  });

  test("can be restricted by the application's policy, but never widened", () => {
    const availability = { send: true, stop: 'Ask an admin.', toolApproval: false, edit: false };
    expect(declare('streaming', { availability, native: { edit: true, retry: true } })).toMatchObject({
      send: OFF,
      stop: { ...OFF, reason: 'Ask an admin.' },
      toolApproval: OFF,
      edit: OFF,
      retry: ON,
    });
    const bare = withCapabilities({ controller: { status: 'ready', send() {} } }, { availability: { edit: true } });
    expect(bare.capabilities.edit).toEqual({ support: 'unsupported' });
  });
});

describe('an owned runtime', () => {
  function create() {
    const owner = createRuntimeOwner();
    const host = createHost();
    const read = vi.fn(host.source.getSnapshot);
    return { owner, host, read, runtime: owner.createStore(read, { client: 'native' }) };
  }

  test('reads once for each change that is looked at, and keeps its first state for hydration', () => {
    const { owner, host, read, runtime } = create();
    host.publish({ messages: [] });
    owner.changed();
    owner.changed();
    expect(runtime.getSnapshot()).toBe(runtime.getSnapshot());
    expect(read).toHaveBeenCalledTimes(2);
    expect([runtime.getSnapshot().messages.length, runtime.getServerSnapshot().messages.length]).toEqual([0, 4]);
    expect(runtime.client).toBe('native');
  });

  test('goes quiet and stale when disposed of', async () => {
    const { owner, runtime } = create();
    const listener = vi.fn();
    runtime.subscribe(listener);
    runtime.dispose();
    owner.changed();
    expect(owner.signal.aborted).toBe(true);
    expect(listener).not.toHaveBeenCalled();
    expect(await outcome(runtime.getSnapshot().controller.stop())).toBe('stale');
  });

  test('reports a listener that throws, skips one that has left, and calls the rest', () => {
    const report = vi.fn();
    vi.stubGlobal('queueMicrotask', report);
    const { owner, runtime } = create();
    const [left, last] = [vi.fn(), vi.fn()];
    runtime.subscribe(() => {
      leave();
      throw new Error('Broken view');
    });
    const leave = runtime.subscribe(left);
    runtime.subscribe(last);
    owner.changed();
    expect([left.mock.calls.length, last.mock.calls.length]).toEqual([0, 1]);
    expect(report.mock.calls[0][0]).toThrow('Broken view');
  });
});

test('IDs are UUIDs, also where the page is not a secure context', () => {
  vi.stubGlobal('crypto', { getRandomValues: crypto.getRandomValues.bind(crypto) });
  expect(createId()).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  expect(createId()).not.toBe(createId());
});

test('anything that is thrown has a message', () => {
  expect(failureOf('Busy')).toEqual({ message: 'Busy' });
  expect(failureOf(Object.assign(new Error('No'), { code: 'http-401' }))).toEqual({ message: 'No', code: 'http-401' });
  for (const thrown of [undefined, null, {}, new Error(''), 4])
    expect(failureOf(thrown).message).toBe('Something went wrong.');
});

describe('the examples in the docs', () => {
  test('keep a notebook', async () => {
    const store = createNotebook();
    const listener = vi.fn();
    store.subscribe(listener);
    await store.getSnapshot().controller.send({ text: 'Buy seeds' });
    expect(store.getSnapshot().messages[0].parts).toEqual([{ type: 'text', text: 'Buy seeds' }]);
    expect(listener).toHaveBeenCalledOnce();
  });

  test('adapt a client', async () => {
    const client = Object.assign(new EventTarget(), {
      id: 'room',
      busy: false,
      records: [],
      async post(body) {
        client.records = [{ key: 'k1', mine: true, body }];
        client.dispatchEvent(new Event('change'));
      },
    });
    const runtime = createNotes(client);
    await runtime.getSnapshot().controller.send({ text: 'Hello' });
    expect(runtime.getSnapshot().messages).toMatchObject([{ id: 'k1', actor: 'user', parts: [{ text: 'Hello' }] }]);
    expect(runtime.getSnapshot().capabilities.stop.support).toBe('unsupported');
  });
});
