import { useSyncExternalStore } from 'react';
import type { ChatRuntimeSnapshot, ChatRuntimeStore } from '../../runtime/model/snapshot.js';

/** The current snapshot of a store. One without `getServerSnapshot` renders only on the client. */
export function useChatSnapshot(store: ChatRuntimeStore): ChatRuntimeSnapshot {
  return useSyncExternalStore(store.subscribe, store.getSnapshot, store.getServerSnapshot);
}
