import { aiSdkAdapter, createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { useChatAdapter } from '@ghost-ui/core/chat-runtime-react';
import { useAiSdkStore } from '@ghost-ui/core/vue';
import { Chat, useChat } from '@ai-sdk/react';
import { AbstractChat, DefaultChatTransport } from 'ai';
import { createElement, useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import { onTestFinished, vi } from 'vitest';
import { effectScope, shallowRef, triggerRef, watch } from 'vue';
import { createEmitter } from '../../../../runtime/emitter.js';

// Each way to hold a chat, as `(url, adapter options, the SDK's options) => store`.

const identity = { threadId: 'garden', revision: 0 };

/** The real SDK over a state that keeps its live message uncopied, as Svelte's and Angular's do. */
function createUncopiedChat(api: string, init) {
  const messages = shallowRef(init.messages ?? []);
  const status = shallowRef('ready');
  const error = shallowRef();
  const change = (mutate) => (mutate(messages.value), triggerRef(messages));
  const state = {
    pushMessage: (message) => change((list) => list.push(message)),
    popMessage: () => change((list) => list.pop()),
    replaceMessage: (index, message) => change((list) => (list[index] = message)),
    snapshot: (value) => structuredClone(value),
  };
  for (const [name, held] of Object.entries({ messages, status, error })) {
    Object.defineProperty(state, name, { get: () => held.value, set: (value) => (held.value = value) });
  }
  const chat = new (class extends AbstractChat {})({ ...init, state, transport: new DefaultChatTransport({ api }) });
  return {
    chat,
    refs: { messages, status, error },
    subscribe: (listener) => watch([messages, status, error], listener),
  };
}

/** React's own scheduler decides when the hook's result catches up with the chat. */
async function renderHook(api: string, options, init, wrap = (result) => result) {
  const page = { nodeType: 1, addEventListener() {}, HTMLIFrameElement: class {}, document: {} };
  vi.stubGlobal('window', page);
  const root = createRoot({ ...page, tagName: 'DIV', nodeName: 'DIV', ownerDocument: page });
  onTestFinished(() => root.unmount());
  const { emit, subscribe } = createEmitter();
  let snapshot, chat;
  function View() {
    const result = useChat({ ...init, transport: new DefaultChatTransport({ api }) });
    const rendered = useChatAdapter(aiSdkAdapter, wrap(result), { ...options, identity });
    useEffect(() => {
      [snapshot, chat] = [rendered, result];
      emit();
    });
    return null;
  }
  await new Promise<void>((resolve) => {
    subscribe(resolve);
    root.render(createElement(View));
  });
  return {
    getSnapshot: () => snapshot,
    subscribe,
    dispose() {},
    get chat() {
      return chat;
    },
  };
}

function withAllWrapped(result) {
  const wrap = (value) => (typeof value === 'function' ? (...args) => value(...args) : value);
  return Object.fromEntries(Object.entries(result).map(([name, value]) => [name, wrap(value)]));
}

export const CHATS = {
  'a chat that Ghost creates': (url, options, { messages, ...chatOptions }) =>
    createAiSdkRuntime({ ...options, url, messages, chatOptions }),
  "React's Chat": (api, options, init) =>
    createAiSdkRuntime({ ...options, chat: new Chat({ ...init, transport: new DefaultChatTransport({ api }) }) }),
  "React's useChat": renderHook,
  "React's useChat with each command wrapped inline": (api, options, init) =>
    renderHook(api, options, init, withAllWrapped),
  "Vue's store": (api, options, init) => {
    const { chat } = createUncopiedChat(api, init);
    const scope = effectScope();
    return { ...scope.run(() => useAiSdkStore(chat, options)), chat, dispose: () => scope.stop() };
  },
  'a Chat that changes messages in place': (api, options, init) => {
    const { chat, subscribe } = createUncopiedChat(api, init);
    return createAiSdkRuntime({ ...options, chat, subscribe });
  },
  'a hook that returns refs': (api, options, init) => {
    const { chat, refs, subscribe } = createUncopiedChat(api, init);
    const { sendMessage, regenerate, stop, resumeStream, addToolOutput, clearError } = chat;
    return createAiSdkRuntime({
      ...options,
      chat: { ...refs, sendMessage, regenerate, stop, resumeStream, addToolOutput, clearError },
      subscribe,
    });
  },
};
