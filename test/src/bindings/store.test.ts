import { computed as angularComputed, signal } from '@angular/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { reactive } from 'vue';
import { copyOf } from '../../../src/bindings/copy.js';
import { createStateStore } from '../../../src/bindings/store.js';
import { useChatStore as useSvelteStore } from '../../../src/svelte/index.js';
import { useChatStore as useVueStore } from '../../../src/vue/index.js';
import { svelteState } from './state.svelte.js';

const message = (id): any => ({
  id,
  actor: 'assistant',
  parts: [
    { type: 'data', name: 'list', data: { rows: [{ value: 0 }] } },
    { type: 'text', text: id },
  ],
});
const thread = (length) => Array.from({ length }, (_, index) => message(`m${index}`));
const stateOf = (messages): any => ({
  identity: { threadId: 'a', revision: 0 },
  messages,
  controller: { status: 'ready', send() {}, respondToToolApproval() {} },
});
const deep = (wrap, useStore) => (initial) => {
  const state = wrap(initial);
  return { store: useStore(() => state), change: (mutate) => void mutate(state) };
};

const FRAMEWORKS = {
  Vue: deep(reactive, useVueStore),
  Svelte: deep(svelteState, useSvelteStore),
  // Its effects need an application, so the browser tests cover them.
  Angular(initial) {
    const state = signal(initial, { equal: () => false });
    const store = createStateStore({ computed: angularComputed, isReactive: () => false, watch() {} }, state);
    return { store, change: (mutate) => state.update((value) => (mutate(value), value)) };
  },
};

const EDITS = {
  token: (state, at) => (state.messages[at].parts.at(-1).text += '!'),
  payload: (state, at) => state.messages[at].parts[0].data.rows.push({ value: at }),
  field: (state, at) => (state.messages[at].status = state.messages[at].status === 'error' ? 'complete' : 'error'),
  deleteField: (state, at) => delete state.messages[at].status,
  part: (state, at) => state.messages[at].parts.push({ type: 'text', text: 'more' }),
  replace: (state, at, id) => (state.messages[at] = message(id)),
  insert: (state, at, id) => state.messages.splice(at, 0, message(id)),
  push: (state, _at, id) => state.messages.push(message(id)),
  truncate: (state, at) => (state.messages.length = at + 1),
  reverse: (state) => state.messages.reverse(),
  publish: (state) => (state.messages = [...state.messages]),
};

describe.for(Object.entries(FRAMEWORKS))('%s', ([, create]) => {
  test('after any edit the snapshot equals the state, the old one is intact, and what is unchanged is the same object', () => {
    const edits = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat()), { maxLength: 12 });
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 70 }), edits, (length, steps) => {
        const model = stateOf(thread(length));
        const { store, change } = create(stateOf(thread(length)));
        steps.forEach(([name, position], step) => {
          const before = store.getSnapshot().messages;
          const texts = new Map(before.map((old) => [old, JSON.stringify(old)]));
          const edit = (state) => EDITS[name](state, position % state.messages.length, `new${step}`);
          edit(model);
          change(edit);
          const after = store.getSnapshot().messages;
          expect(after).toEqual(model.messages);
          expect(before.map((old) => JSON.stringify(old))).toEqual([...texts.values()]);
          const unchanged = new Set(texts.values());
          expect(after.filter((next) => unchanged.has(JSON.stringify(next)) && !texts.has(next))).toEqual([]);
        });
      }),
      { seed: 5, numRuns: 60 },
    );
  });

  test('a token reads no other message, and keeps the other parts of its own', () => {
    let reads = 0;
    const spied = (old) => new Proxy(old, { ownKeys: (target) => (reads++, Reflect.ownKeys(target)) });
    const state = stateOf([...thread(1000).map(spied), message('reply')]);
    state.controller.status = 'streaming';
    const { store, change } = create(state);
    const before = store.getSnapshot();
    expect(reads).toBeGreaterThanOrEqual(1000);
    reads = 0;
    change((current) => EDITS.token(current, 1000));
    const after = store.getSnapshot();
    expect(after.messages[1000].parts[1].text).toBe('reply!');
    expect(reads).toBe(0);
    expect(after.messages[1000].parts[0]).toBe(before.messages[1000].parts[0]);
    expect(after.controller).toBe(before.controller);
    expect(after.capabilities).toBe(before.capabilities);
  });

  test('messages that come, go or move beside a token show at once', () => {
    const moves = ['replace', 'insert', 'push', 'truncate', 'reverse', 'publish'];
    const steps = fc.array(fc.tuple(fc.constantFrom(...moves), fc.nat()), { maxLength: 12 });
    const streaming = (length) => ({ ...stateOf(thread(length)), controller: { status: 'streaming', send() {} } });
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 70 }), steps, (length, steps) => {
        const model = streaming(length);
        const { store, change } = create(streaming(length));
        store.getSnapshot();
        steps.forEach(([name, position], step) => {
          const edit = (state) => {
            EDITS[name](state, position % state.messages.length, `new${step}`);
            EDITS.token(state, state.messages.length - 1);
          };
          edit(model);
          change(edit);
          expect(store.getSnapshot().messages).toEqual(model.messages);
        });
      }),
      { seed: 6, numRuns: 60 },
    );
  });

  test('an old message that changes beside a token shows by the end of the run', () => {
    const { store, change } = create(stateOf(thread(3)));
    change((state) => (state.controller.status = 'streaming'));
    store.getSnapshot();
    change((state) => [0, 2].forEach((at) => EDITS.token(state, at)));
    store.getSnapshot();
    change((state) => (state.controller.status = 'ready'));
    expect(store.getSnapshot().messages.map(({ parts }) => parts[1].text)).toEqual(['m0!', 'm1', 'm2!']);
  });

  test('a command sees a change made in the same tick', async () => {
    const approval = { id: 'p', state: 'pending' };
    const call = { type: 'tool', toolCallId: 'c', toolName: 'pay', state: 'approval', approval };
    const { store, change } = create(stateOf([{ id: 'm', actor: 'assistant', parts: [call] }]));
    const { controller } = store.getSnapshot();
    change((state) => (state.messages[0].parts[0].approval.state = 'denied'));
    const decision = { messageId: 'm', toolCallId: 'c', approvalId: 'p', approved: true };
    await expect(controller.respondToToolApproval(decision)).rejects.toMatchObject({ code: 'stale' });
    await controller.send({ text: 'Still here' });
    change((state) => (state.identity.threadId = 'b'));
    await expect(controller.send({ text: 'Too late' })).rejects.toMatchObject({ code: 'stale' });
  });

  test('the bound commands are offered, unless the state declares its capabilities', () => {
    const { store, change } = create(stateOf([]));
    expect(store.getSnapshot().capabilities).toMatchObject({
      send: { available: true },
      stop: { support: 'unsupported' },
    });
    change((state) => (state.capabilities = { send: { support: 'supported', available: true } }));
    expect(store.getSnapshot().capabilities.toolApproval.support).toBe('unknown');
    change((state) => (state.capabilities.send.available = false));
    expect(store.getSnapshot().capabilities.send.available).toBe(false);
  });

  test('bad state is a clear error, and the store recovers from it', () => {
    const { store, change } = create(stateOf(undefined));
    expect(store.getSnapshot).toThrow(/messages array/);
    change((state) => (state.messages = [null, message('a')]));
    expect(store.getSnapshot().messages).toEqual([null, message('a')]);
  });
});

test('a copy keeps every key, and passes on instances, cycles and what lies too deep', () => {
  const cycle: any = { name: 'loop' };
  Object.assign(cycle, { left: cycle, right: cycle });
  let nested = {};
  for (let depth = 0; depth < 100_000; depth++) nested = { nested };
  const input = JSON.parse('{"__proto__": {"force": true}}');
  const createdAt = new Date();
  const copy = copyOf({ createdAt, parts: [{ input, cycle, nested }] });
  expect(copy.createdAt).toBe(createdAt);
  expect(copy.parts[0].input).not.toBe(input);
  expect(JSON.stringify(copy.parts[0].input)).toBe('{"__proto__":{"force":true}}');
  expect(copy.parts[0].cycle.left.right.name).toBe('loop');
});
