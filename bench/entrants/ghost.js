// The whole <ghost-chat> over a host-owned store, with highlighting and math off as for the peers.
import '@ghost-ui/core';
import { createChatRuntimeStore } from '@ghost-ui/core/chat-runtime';
import { createChat, input, message, toMessages, turn } from '../lib/ghost-state.js';

const listeners = new Set();
let state, toParts, received;

// How a chunk changes the parts of the reply.
const call = (id, state, input) => ({
  type: 'tool',
  toolCallId: `live${id}`,
  toolName: 'write_file',
  state,
  input,
  output: 'ok',
});
const SHAPES = {
  text: (parts, delta, text) => [{ type: 'text', text }],
  toolInput: (parts, delta, text) => [call(0, 'input-streaming', { path: 'main.js', content: text })],
  toolCalls: (parts, delta) => [
    ...parts.map((part) => (part.state === 'running' ? { ...part, state: 'output' } : part)),
    call(parts.length, 'output', { content: delta }),
    call(parts.length + 1, 'running', { content: delta }),
  ],
};

function publish(messages, status) {
  state = input(messages, status);
  for (const listener of listeners) listener();
}
const subscribe = (listener) => (listeners.add(listener), () => listeners.delete(listener));
const replyParts = () => state.messages.at(-1).parts;
const withReply = (parts, status) => state.messages.with(-1, message('reply', 'assistant', '', status, parts));

export function mount(container, history, attributes) {
  publish(toMessages(history), 'ready');
  container.append(createChat(createChatRuntimeStore({ getSnapshot: () => state, subscribe }), attributes));
}
export function begin(text, shape = 'text') {
  toParts = SHAPES[shape];
  publish([...state.messages, ...turn(text)], 'streaming');
}
export const push = (delta, text) =>
  publish(withReply(toParts(replyParts(), delta, (received = text)), 'streaming'), 'streaming');
export function end() {
  // The page waits for the last sentence, so a reply made of tool calls ends with it.
  const closing = toParts === SHAPES.text ? [] : [{ type: 'text', text: received.slice(received.lastIndexOf('\n')) }];
  const parts = replyParts().map((part) => (part.type === 'tool' ? { ...part, state: 'output' } : part));
  publish(withReply([...parts, ...closing], 'complete'), 'ready');
}
