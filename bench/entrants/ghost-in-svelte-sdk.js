// `Chat` of @ai-sdk/svelte, which keeps its messages in deep state.
import { Chat } from '@ai-sdk/svelte';
import '@ghost-ui/core';
import { DefaultChatTransport } from 'ai';
import { mount as mountComponent } from 'svelte';
import { fetch, toSdkMessages } from '../lib/ai-sdk-server.js';
import SdkChat from '../lib/SdkChat.svelte';

export function mount(target, history) {
  const chat = new Chat({ messages: toSdkMessages(history), transport: new DefaultChatTransport({ fetch }) });
  mountComponent(SdkChat, { target, props: { chat } });
}
export { begin, push, end } from '../lib/ai-sdk-server.js';
