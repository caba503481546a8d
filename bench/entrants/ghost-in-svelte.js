// Deeply reactive state, changed in place.
import '@ghost-ui/core';
import { mount as mountComponent } from 'svelte';
import Chat, { chat } from '../lib/Chat.svelte';
import { changeInPlace, toMessages } from '../lib/ghost-state.js';

export function mount(target, history) {
  chat.messages = toMessages(history);
  mountComponent(Chat, { target });
}
export const { begin, push, end } = changeInPlace(chat);
