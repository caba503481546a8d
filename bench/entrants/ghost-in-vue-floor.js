// Deep state with no binding. It only opens.
import '@ghost-ui/core';
import { createApp, h, reactive, watchEffect } from 'vue';
import { fixedStore, readAll } from '../lib/deep-floor.js';
import { CHAT, toMessages } from '../lib/ghost-state.js';

const state = reactive({ messages: [] });

export function mount(container, history) {
  const store = fixedStore((state.messages = toMessages(history)));
  createApp({
    setup() {
      watchEffect(() => readAll(state.messages));
      return () => h('ghost-chat', { ...CHAT, store });
    },
  }).mount(container);
}
