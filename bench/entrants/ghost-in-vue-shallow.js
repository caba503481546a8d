// A shallow ref that is given new state for each chunk.
import '@ghost-ui/core';
import { useChatStore } from '@ghost-ui/core/vue';
import { createApp, h, shallowRef } from 'vue';
import { CHAT, changeByCopy, input, toMessages } from '../lib/ghost-state.js';

const state = shallowRef();

export function mount(container, history) {
  state.value = input(toMessages(history), 'ready');
  createApp({
    setup() {
      const store = useChatStore(state);
      return () => h('ghost-chat', { ...CHAT, store });
    },
  }).mount(container);
}
export const { begin, push, end } = changeByCopy((change) => (state.value = change(state.value)));
