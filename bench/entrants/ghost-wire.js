// <ghost-ai-sdk> with <ghost-chat>, over HTTP.
import '@ghost-ui/core';
import '@ghost-ui/core/connect/ai-sdk';
import { toSdkMessages } from '../lib/ai-sdk-server.js';
import { createChat } from '../lib/ghost-state.js';

export function mount(container, history, { url, persist, view = createChat(undefined) }) {
  const options = { messages: toSdkMessages(history) };
  const tag = Object.assign(document.createElement('ghost-ai-sdk'), { src: url, options, persist });
  container.appendChild(tag).append(view);
}
