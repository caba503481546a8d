import { useSyncExternalStore } from 'react';
import type { ExternalStore } from '../../runtime/model/snapshot.js';

/** The current snapshot of a store, or of a set of threads. One without `getServerSnapshot` renders only on the client. */
export function useChatSnapshot<State>(store: ExternalStore<State>): State {
  return useSyncExternalStore(store.subscribe, store.getSnapshot, store.getServerSnapshot);
}
