import { createChatRuntimeBinding, type ChatRuntimeBinding } from './binding.js';
import type { ChatRuntimeSource, ChatRuntimeStore } from './model/snapshot.js';

/** Makes a store from a binding of `source`, for an owner that will end that binding itself. */
export function storeOf(source: ChatRuntimeSource, binding: ChatRuntimeBinding): ChatRuntimeStore {
  const server =
    source.getServerSnapshot && createChatRuntimeBinding(() => source.getServerSnapshot!(), { server: true });
  // Frozen closures, because frameworks wrap what they are given in proxies.
  return Object.freeze({
    getSnapshot: () => binding(),
    getServerSnapshot: server && (() => server()),
    subscribe: (listener: () => void) =>
      source.subscribe(() => {
        try {
          // Views read once a frame, which would miss a thread that is left and entered again within it.
          binding();
        } catch {
          // The listener meets the same error when it reads the snapshot.
        }
        listener();
      }),
  });
}

/** Wraps a store that the application owns: it caches snapshots and guards commands, and holds no messages. */
export function createChatRuntimeStore(source: ChatRuntimeSource): ChatRuntimeStore {
  return storeOf(
    source,
    createChatRuntimeBinding(() => source.getSnapshot()),
  );
}
