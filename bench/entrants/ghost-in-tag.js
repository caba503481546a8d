// <ghost-ai-sdk> over the real SDK, whose own parsing and state are in the figure. Only the network is left out.
import '@ghost-ui/core';
import '@ghost-ui/core/connect/ai-sdk';
import { createChat } from '../lib/ghost-state.js';

const chat = createChat(undefined);
let stream, requested;
const write = (chunk) => stream.enqueue(new TextEncoder().encode(`data: ${JSON.stringify(chunk)}\n\n`));

async function fetch() {
  const body = new ReadableStream({ start: (controller) => requested((stream = controller)) });
  return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
}

export function mount(container, history) {
  const messages = history.map(({ id, role, text }) => ({ id, role, parts: [{ type: 'text', text }] }));
  const tag = Object.assign(document.createElement('ghost-ai-sdk'), { src: '/chat', fetch, options: { messages } });
  container.appendChild(tag).append(chat);
  return new Promise((resolve) => tag.addEventListener('ghost-ready', resolve));
}
export async function begin(text) {
  await new Promise((resolve) => {
    requested = resolve;
    chat.composer.send(text);
  });
  write({ type: 'start' });
  write({ type: 'text-start', id: 'text' });
}
export const push = (delta) => write({ type: 'text-delta', id: 'text', delta });
export function end() {
  write({ type: 'text-end', id: 'text' });
  write({ type: 'finish' });
  stream.close();
}
