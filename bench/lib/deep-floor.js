// What reading deep state through its proxies costs when it opens: Ghost has a plain store, and the framework only reads the state once.
import { createChatRuntimeStore } from '@ghost-ui/core/chat-runtime';
import { input } from './ghost-state.js';

export function fixedStore(messages) {
  const state = input(messages, 'ready');
  return createChatRuntimeStore({ getSnapshot: () => state, subscribe: () => () => {} });
}

/** A framework reports a change only to a field that was read, and a new field only after the keys were listed. */
export function readAll(value) {
  if (!value || typeof value !== 'object') return;
  if (Array.isArray(value)) for (let index = 0, { length } = value; index < length; index++) readAll(value[index]);
  else for (const key of Object.getOwnPropertyNames(value)) readAll(value[key]);
}
