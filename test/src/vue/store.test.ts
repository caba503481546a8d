import { useAiSdkStore, useChatSnapshot, useChatStore, useRenderer } from '@ghost-ui/core/vue';
import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
import { AbstractChat, DefaultChatTransport } from 'ai';
import { expect, test, vi } from 'vitest';
import { effectScope, nextTick, reactive, ref, shallowRef, toRaw, triggerRef } from 'vue';
import { chat as route } from '../../../examples/server/chat.mjs';

const message = (id, text): any => ({ id, actor: 'user', parts: [{ type: 'text', text }] });
const inputOf = (messages, threadId = 'a'): any => ({
  identity: { threadId, revision: 0 },
  messages,
  controller: { status: 'ready', send() {} },
});

test('a store notifies once a tick, and its commands go stale with its scope', async () => {
  const messages = ref([message('a', 'Hi')]);
  const scope = effectScope();
  const store = scope.run(() => useChatStore(() => inputOf(messages.value)))!;
  const listener = vi.fn();
  store.subscribe(listener);
  messages.value[0].parts[0].text += ' there';
  messages.value.push(message('b', 'Again'));
  await nextTick();
  expect(listener).toHaveBeenCalledOnce();
  const { controller } = store.getSnapshot();
  scope.stop();
  await expect(controller.send({ text: 'Late' })).rejects.toMatchObject({ code: 'stale' });
  messages.value.pop();
  await nextTick();
  expect(listener).toHaveBeenCalledOnce();
});

test('a shallow ref shows a change in place once it is triggered', () => {
  const messages = shallowRef([message('a', 'One'), message('b', 'Two')]);
  const store = useChatStore(() => inputOf(messages.value));
  const before = store.getSnapshot().messages;
  messages.value[0].parts[0].text = 'First';
  triggerRef(messages);
  expect(store.getSnapshot().messages[0]).toEqual(message('a', 'First'));
  expect(store.getSnapshot().messages[1]).toBe(before[1]);
});

test('messages mapped afresh for each read keep their references', () => {
  const records = reactive(['One', 'Two']);
  const store = useChatStore(() => inputOf(records.map((text, index) => message(`m${index}`, text))));
  const before = store.getSnapshot().messages;
  records[1] += '!';
  expect(store.getSnapshot().messages).toEqual([message('m0', 'One'), message('m1', 'Two!')]);
  expect(store.getSnapshot().messages[0]).toBe(before[0]);
});

test('a plain list of reactive messages follows each of them during a run', () => {
  const all = reactive([message('a', 'One'), message('b', 'Two')]);
  const controller = { status: 'streaming', send() {} };
  const store = useChatStore(() => ({ ...inputOf(all.filter(Boolean)), controller }));
  const texts = () => store.getSnapshot().messages.map(({ parts }) => parts[0].text);
  for (const token of '!?') {
    all[1].parts[0].text += token;
    texts();
  }
  all[0].parts[0].text = 'First';
  expect(texts()).toEqual(['First', 'Two!?']);
});

test('a run may go from a plain list to a reactive one and back', () => {
  const first = message('a', 'One');
  const messages = shallowRef([first, message('r', 'T')]);
  const controller = { status: 'streaming', send() {} };
  const store = useChatStore(() => ({ ...inputOf(messages.value), controller }));
  store.getSnapshot();
  for (const next of [reactive([message('b', 'Other'), message('r', 'Tw')]), [first, message('r', 'Two')]]) {
    messages.value = next;
    expect(store.getSnapshot().messages).toEqual(next);
  }
});

test('a snapshot follows a store, and then the one that replaces it', async () => {
  const create = (threadId) =>
    createLocalRuntime({
      threadId,
      run: async function* () {
        yield 'Hello';
      },
    });
  const store = ref(create('a'));
  const snapshot = useChatSnapshot(store);
  expect(snapshot.value.identity.threadId).toBe('a');
  store.value = create('b');
  await nextTick();
  await snapshot.value.controller.send({ text: 'Hi' });
  await expect.poll(() => snapshot.value.messages.at(-1)!.parts).toMatchObject([{ text: 'Hello' }]);
  expect(snapshot.value.identity.threadId).toBe('b');
});

test('useRenderer outside a component says where it belongs', () => {
  expect(useRenderer).toThrow(/setup of a component/);
});

/** The real SDK over deeply reactive state, into which it writes the message that it goes on changing. */
function createChat(id, { reachable = () => true, pause = () => {} } = {}) {
  const state = reactive({
    messages: [] as any[],
    status: 'ready',
    error: undefined,
    pushMessage: (added) => state.messages.push(added),
    popMessage: () => state.messages.pop(),
    replaceMessage: (index, changed) => (state.messages[index] = { ...toRaw(changed) }),
    snapshot: (value) => value,
  });
  const fetch = async (_url, { body }) =>
    reachable() ? route(JSON.parse(body), pause) : new Response('Down', { status: 429 });
  return new (class extends AbstractChat {})({ id, state, transport: new DefaultChatTransport({ fetch }) });
}

async function untilApproval(store) {
  await store.getSnapshot().controller.send({ text: 'Plan my weekend' });
  await expect.poll(() => store.getSnapshot().controller.status).toBe('ready');
  const { id: messageId, parts } = store.getSnapshot().messages.at(-1);
  const { toolCallId, approval } = parts.at(-1);
  return { messageId, toolCallId, approvalId: approval.id, approved: true };
}

test('an approval that the server refuses is pending again, and can be repeated', async () => {
  let reachable = true;
  const store = useAiSdkStore(createChat('Lisbon', { reachable: () => reachable }));
  const decision = await untilApproval(store);
  const lastPart = () => store.getSnapshot().messages.at(-1)!.parts.at(-1);
  reachable = false;
  await expect(store.getSnapshot().controller.respondToToolApproval(decision)).rejects.toThrow('Down');
  expect(lastPart()).toMatchObject({ state: 'approval', approval: { state: 'pending' } });
  reachable = true;
  await store.getSnapshot().controller.respondToToolApproval(decision);
  await expect.poll(lastPart).toMatchObject({ text: 'Your room is booked.' });
});

test('a chat that is left and entered again has a new revision', async () => {
  const [first, second] = [createChat('Lisbon'), createChat('Oslo')];
  const current = shallowRef(first);
  const store = useAiSdkStore(current);
  const decision = await untilApproval(store);
  const { controller } = store.getSnapshot();
  current.value = second;
  await nextTick();
  current.value = first;
  await expect(controller.respondToToolApproval(decision)).rejects.toMatchObject({ code: 'stale' });
  expect(store.getSnapshot().identity).toEqual({ threadId: 'Lisbon', revision: 2 });
});

test('a stopped reply is still stopped after a visit to another chat', async () => {
  const pause = (word) => word === ' forecast.' && new Promise(() => {});
  const [first, second] = [createChat('Lisbon', { pause }), createChat('Oslo')];
  const current = shallowRef(first);
  const store = useAiSdkStore(current);
  const reply = () => store.getSnapshot().messages[1];
  await store.getSnapshot().controller.send({ text: 'Plan my weekend' });
  await expect.poll(() => reply()?.parts).toMatchObject([{ text: 'Let me check the' }]);
  await store.getSnapshot().controller.stop();
  await expect.poll(() => reply().status).toBe('stopped');
  const stopped = reply();
  current.value = second;
  await nextTick();
  current.value = first;
  expect(reply()).toBe(stopped);
});
