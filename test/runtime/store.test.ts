import { ChatRuntimeError, createChatRuntimeBinding, createChatRuntimeStore } from '@ghost-ui/core/chat-runtime';
import { describe, expect, test, vi } from 'vitest';
import { isReactive, reactive, ref } from 'vue';
import { ALL_ON, asking, createHost, DECISION, deferred, FILE, OFF, ON, outcome, text } from './host.js';

const invalid = expect.objectContaining({ name: 'ChatRuntimeError', code: 'invalid' });

describe('identity', () => {
  test("is the owner's, with no run ID invented", () => {
    const host = createHost();
    expect(host.store.getSnapshot().identity).toStrictEqual({ threadId: 'garden', revision: 0 });
    host.publish({ identity: { threadId: 'garden', revision: 0, runId: 'run-7' } });
    expect(host.store.getSnapshot().identity.runId).toBe('run-7');
  });

  test.for([-1, 0.5, NaN, Infinity, 2 ** 53, '1', null, undefined])('refuses the revision %s', (revision) => {
    expect(createHost({ identity: { threadId: 'garden', revision } }).store.getSnapshot).toThrow(invalid);
  });

  test.for([undefined, null, { revision: 0 }, { threadId: '', revision: 0 }, { threadId: 4, revision: 0 }])(
    'refuses %j',
    (identity) => expect(createHost({ identity }).store.getSnapshot).toThrow(invalid),
  );

  test('is named by the error for an invalid input, so that views know whose transcript to keep', () => {
    const naming = (threadId) => expect.objectContaining({ code: 'invalid', threadId });
    expect(createHost({ identity: { threadId: 'taxes', revision: -1 } }).store.getSnapshot).toThrow(naming('taxes'));
    expect(createHost({ inputRequests: undefined }).store.getSnapshot).toThrow(naming('garden'));
  });

  test('keeps its reference, and its commands, through tokens and new runs', async () => {
    const host = createHost();
    const before = host.store.getSnapshot();
    host.publish({ identity: { threadId: 'garden', revision: 0 }, messages: [text('u0', 'user')] });
    expect(host.store.getSnapshot().identity).toBe(before.identity);
    host.publish({ identity: { threadId: 'garden', revision: 0, runId: 'next' } });
    expect(await outcome(before.controller.send({ text: 'Hello' }))).toBe('accepted');
  });
});

describe('a store', () => {
  test("subscribes to its source only for its own subscribers, and returns the source's cleanup", () => {
    const host = createHost();
    host.store.getSnapshot();
    expect(host.listeners.size).toBe(0);
    const listener = vi.fn();
    const unsubscribe = host.store.subscribe(listener);
    host.publish();
    unsubscribe();
    host.publish();
    expect(listener).toHaveBeenCalledOnce();
    expect(host.listeners.size).toBe(0);
  });

  test('returns one frozen snapshot until something in it changes', () => {
    const { store, publish } = createHost();
    const snapshot = store.getSnapshot();
    publish();
    expect(store.getSnapshot()).toBe(snapshot);
    const { identity, controller, capabilities, inputRequests } = snapshot;
    for (const part of [store, snapshot, identity, controller, capabilities, capabilities.send, inputRequests]) {
      expect(Object.isFrozen(part)).toBe(true);
    }
  });

  test("neither freezes nor copies the owner's data", () => {
    const { store, source } = createHost();
    const { identity, messages, capabilities, controller } = source.getSnapshot();
    expect(store.getSnapshot().messages).toBe(messages);
    for (const part of [identity, messages, messages[0], capabilities.send, controller]) {
      expect(Object.isFrozen(part)).toBe(false);
    }
  });

  test('publishes nothing for a change made in place', () => {
    const { store, source } = createHost();
    const listener = vi.fn();
    store.subscribe(listener);
    const snapshot = store.getSnapshot();
    source.getSnapshot().messages.push(text('u2', 'user'));
    source.getSnapshot().controller.status = 'streaming';
    expect(store.getSnapshot()).toBe(snapshot);
    expect(listener).not.toHaveBeenCalled();
  });

  test('keeps the controller and capabilities through a token, though the owner makes new ones', () => {
    const host = createHost();
    const before = host.store.getSnapshot();
    host.publish({
      messages: asking([]),
      controller: { ...host.source.getSnapshot().controller, send() {} },
      capabilities: structuredClone(ALL_ON),
      inputRequests: { respond() {} },
    });
    const after = host.store.getSnapshot();
    expect(after).not.toBe(before);
    for (const name of ['controller', 'capabilities', 'inputRequests']) expect(after[name]).toBe(before[name]);
    host.declare({ stop: OFF });
    expect(host.store.getSnapshot().capabilities.send).toBe(before.capabilities.send);
  });

  test('shows each new failure, also when it is an Error', () => {
    const host = createHost();
    for (const message of ['First', 'Second']) {
      host.control({ status: 'error', error: new Error(message) });
      expect(host.controller().error).toEqual({ message });
    }
  });

  test('gives the server snapshot for hydration, or none for a client-only source', () => {
    const host = createHost();
    const server = host.store.getServerSnapshot();
    expect(server.messages).toBe(host.store.getSnapshot().messages);
    host.publish({ messages: [] });
    expect(host.store.getServerSnapshot()).toBe(server);
    expect(createChatRuntimeStore({ ...host.source, getServerSnapshot: undefined }).getServerSnapshot).toBeUndefined();
  });

  test('shares no locks with another owner of the same thread', async () => {
    const [one, other] = [createHost(), createHost()];
    await one.controller().respondToToolApproval(DECISION);
    expect(await outcome(other.controller().respondToToolApproval(DECISION))).toBe('accepted');
  });

  test('keeps its commands and locks when the last view leaves', async () => {
    const host = createHost();
    const unsubscribe = host.store.subscribe(() => {});
    const controller = host.controller();
    await controller.respondToToolApproval(DECISION);
    unsubscribe();
    expect(await outcome(controller.respondToToolApproval(DECISION))).toBe('duplicate');
    expect(await outcome(controller.send({ text: 'Hello' }))).toBe('accepted');
  });

  test('holds no messages of its own', async () => {
    const host = createHost({ messages: [] });
    await host.controller().send({ text: 'Hello' });
    expect(host.store.getSnapshot().messages).toEqual([]);
  });

  test('notifies of an invalid input, and recovers with the next good one', async () => {
    const host = createHost();
    const listener = vi.fn();
    host.store.subscribe(listener);
    const controller = host.controller();
    host.publish({ messages: undefined });
    expect(listener).toHaveBeenCalledOnce();
    expect(host.store.getSnapshot).toThrow(invalid);
    expect(await outcome(controller.send({ text: 'Hello' }))).toBe('invalid');
    host.publish({ messages: [] });
    expect(await outcome(host.controller().send({ text: 'Hello' }))).toBe('accepted');
  });

  test('works inside a Vue ref, with a reactive attachment', async () => {
    const host = createHost();
    const held = ref(host.store);
    const listener = vi.fn();
    held.value.subscribe(listener);
    host.publish({ messages: reactive(asking()) });
    const snapshot = ref(held.value.getSnapshot());
    const attachments = reactive([{ ...FILE, file: new File(['abc'], 'minutes.txt') }]);
    await snapshot.value.controller.send({ text: '', attachments });
    await snapshot.value.controller.respondToToolApproval(reactive({ ...DECISION }));
    expect(isReactive(held.value)).toBe(false);
    expect(listener).toHaveBeenCalledOnce();
    expect(await host.upload.mock.calls[0][0].attachments[0].file.text()).toBe('abc');
    expect(host.respondToToolApproval).toHaveBeenCalledWith(DECISION);
  });
});

describe('capabilities', () => {
  const minimal = { controller: { status: 'ready', send() {} }, attachments: undefined, inputRequests: undefined };

  test('are complete, and unknown where the owner is silent', () => {
    const edit = { support: 'unsupported', reason: 'Read only.' };
    const { store } = createHost({ ...minimal, capabilities: { send: ON, edit, stop: { support: undefined } } });
    const unknown = { support: 'unknown' };
    expect(store.getSnapshot().capabilities).toEqual({
      send: ON,
      stop: unknown,
      retry: unknown,
      edit,
      attachments: unknown,
      toolApproval: unknown,
      clarification: unknown,
      versions: unknown,
    });
  });

  test('may be left out, with every optional command', () => {
    const snapshot = createHost({ ...minimal, capabilities: undefined }).store.getSnapshot();
    expect(snapshot.capabilities.send).toEqual({ support: 'unknown' });
    expect(snapshot.inputRequests).toBeUndefined();
    expect(snapshot.controller.reconnect).toBeUndefined();
  });

  test.for(Object.keys(ALL_ON))('need a command behind a supported %s', (name) => {
    const host = createHost({ ...minimal, controller: { status: 'ready' }, capabilities: { [name]: OFF } });
    expect(host.store.getSnapshot).toThrow(invalid);
    expect(host.store.getSnapshot).toThrow(name);
  });
});

describe('a binding', () => {
  test('keeps pending guards across updates', async () => {
    const host = createHost();
    host.send.mockReturnValue(deferred().promise);
    const project = createChatRuntimeBinding(host.source.getSnapshot);
    void project().controller.send({ text: 'One' });
    host.control({ status: 'streaming' });
    expect(await outcome(project(host.source.getSnapshot()).controller.send({ text: 'Two' }))).toBe('duplicate');
  });

  test('is stale for good once it has ended, but still shows the transcript', async () => {
    const host = createHost();
    const project = createChatRuntimeBinding(host.source.getSnapshot);
    const { controller } = project();
    project.end();
    host.open('taxes');
    await expect(controller.stop()).rejects.toBeInstanceOf(ChatRuntimeError);
    expect(await outcome(project().controller.stop())).toBe('stale');
    expect(project().identity.threadId).toBe('taxes');
    expect(host.dispatches()).toBe(0);
  });

  test("guards a custom adapter's input under the caller's identity", async () => {
    const adapter = {
      getSnapshot: ({ notes, append }, { identity }) => ({
        identity,
        messages: notes.map((note) => text(note, 'user')),
        controller: { status: 'ready', send: ({ text }) => append(text) },
        capabilities: { send: ON },
      }),
    };
    const append = vi.fn();
    const identity = { threadId: 'notes', revision: 3 };
    const snapshot = createChatRuntimeBinding(() => adapter.getSnapshot({ notes: ['a'], append }, { identity }))();
    await snapshot.controller.send({ text: 'b' });
    expect(snapshot.identity).toEqual(identity);
    expect(append).toHaveBeenCalledWith('b');
  });
});
