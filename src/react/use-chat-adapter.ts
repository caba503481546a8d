import { useEffect, useInsertionEffect, useMemo, useReducer, useState } from 'react';
import { createChatRuntimeBinding } from '../../runtime/binding.js';
import { reuse } from '../../runtime/equal.js';
import type {
  ChatAdapter,
  ChatAdapterOptions,
  ChatRuntimeInput,
  ChatRuntimeSnapshot,
} from '../../runtime/model/snapshot.js';

/** The guards of one adapter in one thread and revision. They act only on what React has committed. */
function createGuards() {
  let committed: { input: ChatRuntimeInput; read: () => ChatRuntimeInput } | undefined;
  let snapshot: ChatRuntimeSnapshot | undefined;
  // Without an input, which is before the first commit, the binding refuses a command as stale.
  const binding = createChatRuntimeBinding(() => committed?.read() as ChatRuntimeInput);
  return {
    end: binding.end,
    render(input: ChatRuntimeInput): ChatRuntimeSnapshot {
      // React may discard this render, so its messages acknowledge a decision only at the next render or command.
      const messages = Array.isArray(input?.messages) && committed?.input.messages;
      const guarded = binding(messages ? { ...input, messages } : input);
      return (snapshot = reuse(snapshot, Object.freeze({ ...guarded, messages: input.messages })));
    },
    commit(input: ChatRuntimeInput, read: () => ChatRuntimeInput): void {
      committed = { input, read };
    },
  };
}

/** Projects an SDK's hook result. Its commands go stale on unmount, and when the adapter, thread or revision is replaced. */
export function useChatAdapter<Binding, Options extends ChatAdapterOptions>(
  adapter: ChatAdapter<Binding, Options>,
  binding: Binding,
  options: Options,
): ChatRuntimeSnapshot {
  const [view] = useState(() => ({}));
  const read = () => adapter.getSnapshot(binding, options, view);
  const input = read();
  const guards = useMemo(createGuards, [adapter, input?.identity?.threadId, input?.identity?.revision]);
  // Insertion effects run before any child's effect can send, and neither StrictMode nor Suspense replays them.
  useInsertionEffect(() => guards.commit(input, read));
  useInsertionEffect(() => guards.end, [guards]);
  const [, renderAgain] = useReducer((renders: number) => renders + 1, 0);
  useEffect(() => {
    // The adapter's own state may have changed between the render and this subscription.
    if (adapter.subscribe) renderAgain();
    return adapter.subscribe?.(binding, options, renderAgain);
  }, [guards]);
  return guards.render(input);
}
