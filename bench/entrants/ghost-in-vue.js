// Deeply reactive state, changed in place.
import '@ghost-ui/core';
import { useChatStore } from '@ghost-ui/core/vue';
import { createApp, h, reactive } from 'vue';
import { CHAT, changeInPlace, input, toMessages } from '../lib/ghost-state.js';

const state = reactive({ messages: [], status: 'ready' });

export function mount(container, history) {
  state.messages = toMessages(history);
  createApp({
    setup() {
      const store = useChatStore(() => input(state.messages, state.status));
      return () => h('ghost-chat', { ...CHAT, store });
    },
  }).mount(container);
}
export const { begin, push, end } = changeInPlace(state);
