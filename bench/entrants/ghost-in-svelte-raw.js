// Raw state that is replaced for each chunk.
import '@ghost-ui/core';
import { mount as mountComponent } from 'svelte';
import { changeByCopy, input, toMessages } from '../lib/ghost-state.js';
import RawChat, { update } from '../lib/RawChat.svelte';

export function mount(target, history) {
  update(() => input(toMessages(history), 'ready'));
  mountComponent(RawChat, { target });
}
export const { begin, push, end } = changeByCopy(update);
