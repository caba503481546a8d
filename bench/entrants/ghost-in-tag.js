// <ghost-ai-sdk> over the real SDK: plain HTML for the entrants that use the SDK's framework packages.
import '@ghost-ui/core';
import '@ghost-ui/core/connect/ai-sdk';
import { fetch, toSdkMessages } from '../lib/ai-sdk-server.js';
import { createChat } from '../lib/ghost-state.js';

export function mount(container, history) {
  const options = { messages: toSdkMessages(history) };
  const tag = Object.assign(document.createElement('ghost-ai-sdk'), { src: '/chat', fetch, options });
  container.appendChild(tag).append(createChat(undefined));
  return new Promise((resolve) => tag.addEventListener('ghost-ready', resolve));
}
export { begin, push, end } from '../lib/ai-sdk-server.js';
