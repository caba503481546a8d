// Deep state with no binding. It only opens.
import '@ghost-ui/core';
import { mount as mountComponent } from 'svelte';
import { fixedStore } from '../lib/deep-floor.js';
import FloorChat, { chat } from '../lib/FloorChat.svelte';
import { toMessages } from '../lib/ghost-state.js';

export function mount(target, history) {
  const messages = toMessages(history);
  chat.messages = messages;
  mountComponent(FloorChat, { target, props: { store: fixedStore(messages) } });
}
