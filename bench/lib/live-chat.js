// A <ghost-chat> over a store that a benchmark's page writes to.
import '@ghost-ui/core';
import { createChatRuntimeStore } from '@ghost-ui/core/chat-runtime';

const command = () => {};
const AVAILABLE = { support: 'supported', available: true };
const BUSY = { support: 'supported', available: false };
const STREAMING = {
  identity: { threadId: 'bench', revision: 0 },
  controller: { status: 'streaming', send: command, stop: command, selectVersion: command },
  attachments: { send: command },
  inputRequests: { respond: command },
  capabilities: { send: BUSY, stop: AVAILABLE, versions: BUSY, attachments: AVAILABLE, clarification: AVAILABLE },
};

export const frame = () => new Promise(requestAnimationFrame);

const UPDATES = 60;

/** Lets the page settle for some frames. What it returns makes one update in each frame, and gives their number. */
export async function playing(update, framesToSettle = 20) {
  while (framesToSettle--) await frame();
  return async () => {
    for (let count = 0; count < UPDATES; count++) {
      update(count);
      await frame();
    }
    return UPDATES;
  };
}

/** All matches, also inside shadow roots. */
export function find(selector, root = document) {
  const inner = [...root.querySelectorAll('*')].flatMap(({ shadowRoot }) =>
    shadowRoot ? find(selector, shadowRoot) : [],
  );
  return [...root.querySelectorAll(selector), ...inner];
}

/** The first match, once there is one. */
export async function found(selector, root = document) {
  for (let count = 0; count < 600; count++, await frame())
    if (find(selector, root).length) return find(selector, root)[0];
  throw new Error(`Nothing matches ${selector}.`);
}

export const reply = (parts, id = 'reply') => ({ id, actor: 'assistant', status: 'streaming', parts });

/** Replaces the page's content with a chat. `publish` gives it new messages. */
export function showChat(messages, properties = {}) {
  const listeners = new Set();
  let state = { ...STREAMING, messages };
  const subscribe = (listener) => (listeners.add(listener), () => listeners.delete(listener));
  const store = createChatRuntimeStore({ getSnapshot: () => state, subscribe });
  const chat = Object.assign(document.createElement('ghost-chat'), { store }, properties);
  chat.style.flex = '1';
  document.body.style.cssText = 'display: flex; height: 100vh; margin: 0';
  document.body.replaceChildren(chat);
  return {
    chat,
    publish(messages) {
      state = { ...state, messages };
      for (const listener of listeners) listener();
    },
  };
}
