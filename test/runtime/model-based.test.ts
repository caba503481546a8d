import { createChatRuntimeStore } from '@ghost-ui/core/chat-runtime';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ALL_ON, approvalTool, deferred, FILE, OFF, question, text } from './host.js';

// Every thread uses the same message, call and request IDs, so only the guards keep them apart.
const REQUESTS = ['first', 'second', 'question'];
const CAPABILITY = {
  send: 'send',
  upload: 'send',
  retry: 'retry',
  edit: 'edit',
  stop: 'stop',
  decide: 'toolApproval',
  answer: 'clarification',
};

const index = fc.nat(5);
const step = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.record({
      do: fc.constant('command'),
      name: fc.constantFrom('send', 'upload', 'retry', 'edit', 'stop', 'decide', 'decide', 'decide', 'answer'),
      // 0 is the newest snapshot.
      view: fc.constantFrom(0, 0, 0, 1, 2, 3),
      request: fc.constantFrom('first', 'first', 'second'),
      approved: fc.boolean(),
    }),
  },
  { weight: 3, arbitrary: fc.record({ do: fc.constant('settle'), index, fails: fc.boolean() }) },
  {
    weight: 3,
    arbitrary: fc.record({
      do: fc.constant('show'),
      request: fc.constantFrom('first', ...REQUESTS),
      state: fc.constantFrom('pending', 'pending', 'acknowledged', 'acknowledged', 'automatic'),
    }),
  },
  fc.record({
    do: fc.constant('switch'),
    path: fc.array(fc.constantFrom('A', 'B'), { minLength: 1, maxLength: 2 }),
    raise: fc.boolean(),
  }),
  fc.record({
    do: fc.constant('declare'),
    name: fc.constantFrom(...new Set(Object.values(CAPABILITY))),
    as: fc.constantFrom('on', 'off', 'unsupported'),
  }),
  fc.record({ do: fc.constantFrom('render', 'switchUnannounced') }),
  { weight: 2, arbitrary: fc.record({ do: fc.constant('askAgain') }) },
);

/** The rules, stated without the runtime: a visit is one stay in one thread at one revision. */
function createWorld() {
  const listeners = new Set<() => void>();
  const inFlight = [];
  const dispatched = [];
  const shown = { A: {}, B: {} };
  const declared = {};
  let visit = { threadId: 'A', revision: 0, locks: new Map() };
  let input;

  const stateOf = (request) => shown[visit.threadId][request] ?? 'pending';
  const tool = (id) =>
    approvalTool(
      { id, state: stateOf(id) === 'acknowledged' ? 'approved' : 'pending', automatic: stateOf(id) === 'automatic' },
      { toolCallId: id },
    );

  function publish(announce = true) {
    const owner = visit;
    const accept = (_request?, context?) => {
      dispatched.push({ owner, context, ...deferred() });
      return dispatched.at(-1).promise;
    };
    const asked = question({ state: stateOf('question') === 'acknowledged' ? 'answered' : 'pending' });
    input = {
      identity: { threadId: visit.threadId, revision: visit.revision },
      messages: [text('u', 'user'), { id: 'a', actor: 'assistant', parts: [tool('first'), tool('second'), asked] }],
      controller: {
        status: 'ready',
        send: accept,
        stop: accept,
        retry: accept,
        editAndResubmit: accept,
        respondToToolApproval: accept,
      },
      attachments: { send: accept },
      inputRequests: { respond: accept },
      capabilities: { ...ALL_ON },
    };
    for (const [name, as] of Object.entries(declared)) {
      if (as !== 'on') input.capabilities[name] = as === 'off' ? OFF : { support: 'unsupported', available: true };
    }
    if (announce) for (const listener of listeners) listener();
  }

  publish();
  const store = createChatRuntimeStore({
    getSnapshot: () => input,
    subscribe: (listener) => (listeners.add(listener), () => {}),
  });
  // Like a view that draws once a frame, this reads only when a step says so.
  store.subscribe(() => {});
  const views = [{ snapshot: store.getSnapshot(), visit }];

  function predict(from, name, key) {
    const state = REQUESTS.includes(key) && stateOf(key);
    if (from !== visit) return 'stale';
    if (declared[CAPABILITY[name]] === 'unsupported') return 'unsupported';
    if (name === 'decide' && state === 'automatic') return 'invalid';
    if (state === 'acknowledged') return 'stale';
    if (visit.locks.has(key)) return 'duplicate';
    return declared[CAPABILITY[name]] === 'off' ? 'unavailable' : 'sent';
  }

  function issue({ controller, inputRequests }, { name, request, approved }) {
    if (name === 'decide') {
      return controller.respondToToolApproval({ messageId: 'a', toolCallId: request, approvalId: request, approved });
    }
    if (name === 'answer') return inputRequests.respond({ requestId: 'question', revision: 1, values: {} });
    if (name === 'edit') return controller.editAndResubmit({ messageId: 'u', text: 'Better' });
    if (name === 'stop' || name === 'retry') return controller[name]();
    return controller.send({ text: 'Hello', attachments: name === 'upload' ? [FILE] : [] });
  }

  return {
    render() {
      views.unshift({ snapshot: store.getSnapshot(), visit });
    },
    async command(action) {
      if (action.view === 0) this.render();
      const { snapshot, visit: from } = views[action.view % views.length];
      const key = { decide: action.request, answer: 'question', stop: 'stop' }[action.name] ?? 'turn';
      const expected = predict(from, action.name, key);
      const result = issue(snapshot, action).catch((error) => error.code);
      const calls = dispatched.splice(0);
      for (const { owner } of calls) expect(owner, 'the thread that a command reaches').toBe(from);
      if (from.locks.has(key)) expect(calls, 'what is sent while the first is unacknowledged').toHaveLength(0);
      expect(calls.length ? 'sent' : await result).toBe(expected);
      for (const call of calls) {
        inFlight.push({ ...call, key, result });
        visit.locks.set(key, inFlight.at(-1));
      }
      return expected;
    },
    async settle({ index, fails }) {
      const [call] = inFlight.splice(index % (inFlight.length || 1), 1);
      if (!call) return;
      const { owner, key, context } = call;
      if (context) {
        if (owner === visit) context.assertCurrent();
        else expect(context.assertCurrent).toThrow();
        expect(context.signal.aborted).toBe(owner !== visit);
      }
      if (fails) call.reject({ code: 'host' });
      else call.resolve();
      expect(await call.result).toBe(fails ? 'host' : undefined);
      if (owner.locks.get(key) === call && (fails || !REQUESTS.includes(key))) owner.locks.delete(key);
    },
    show({ request, state }) {
      shown[visit.threadId][request] = state;
      if (state === 'acknowledged') visit.locks.delete(request);
      publish();
    },
    switch({ path, raise }) {
      for (const threadId of path) {
        const revision = visit.revision + Number(raise);
        if (threadId !== visit.threadId || raise) visit = { threadId, revision, locks: new Map() };
        publish();
      }
    },
    /** An owner that batches its notifications has switched before any view hears of it. */
    switchUnannounced() {
      visit = { threadId: 'B', revision: visit.revision + 1, locks: new Map() };
      publish(false);
    },
    askAgain() {
      for (const state of ['acknowledged', 'pending']) this.show({ request: 'first', state });
    },
    declare({ name, as }) {
      declared[name] = as;
      publish();
    },
  };
}

test('in any interleaving, no command reaches the wrong thread and no decision is sent twice', async () => {
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 60, size: 'max' }), async (steps) => {
      const world = createWorld();
      for (const action of steps) outcomes.add(await world[action.do](action));
    }),
    { seed: 20270102, numRuns: 1000 },
  );
  expect([...outcomes].filter(Boolean).sort()).toEqual([
    'duplicate',
    'invalid',
    'sent',
    'stale',
    'unavailable',
    'unsupported',
  ]);
});
