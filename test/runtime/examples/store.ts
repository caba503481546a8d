import { createChatRuntimeStore, type ChatRuntimeInput } from '@ghost-ui/core/chat-runtime';

export function createNotebook() {
  const listeners = new Set<() => void>();
  let state: ChatRuntimeInput = {
    identity: { threadId: 'notebook', revision: 0 },
    messages: [],
    capabilities: { send: { support: 'supported', available: true } },
    controller: { status: 'ready', send: ({ text }) => add(text) },
  };

  function add(text: string) {
    const id = `note-${state.messages.length}`;
    state = { ...state, messages: [...state.messages, { id, actor: 'user', parts: [{ type: 'text', text }] }] };
    listeners.forEach((listener) => listener());
  }

  return createChatRuntimeStore({
    getSnapshot: () => state,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  });
}
