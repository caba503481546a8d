// `useChat` of @ai-sdk/vue.
import { useChat } from '@ai-sdk/vue';
import '@ghost-ui/core';
import { useAiSdkStore } from '@ghost-ui/core/vue';
import { DefaultChatTransport } from 'ai';
import { createApp, h } from 'vue';
import { fetch, toSdkMessages } from '../lib/ai-sdk-server.js';
import { CHAT } from '../lib/ghost-state.js';

export function mount(container, history) {
  createApp({
    setup() {
      const chat = useChat({ messages: toSdkMessages(history), transport: new DefaultChatTransport({ fetch }) });
      const store = useAiSdkStore(chat);
      return () => h('ghost-chat', { ...CHAT, store });
    },
  }).mount(container);
}
export { begin, push, end } from '../lib/ai-sdk-server.js';
