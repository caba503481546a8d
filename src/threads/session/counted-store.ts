import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';

/** Wraps a store to know whether anything is subscribed to it. `onUnused` is called when the last subscriber leaves. */
export function createCountedStore({ getSnapshot, subscribe }: ChatRuntimeStore, onUnused: () => void) {
  const subscriptions = new Set<object>();
  const store: ChatRuntimeStore = Object.freeze({
    getSnapshot,
    subscribe(listener: () => void) {
      const stopListening = subscribe(listener);
      const subscription = {};
      subscriptions.add(subscription);
      return () => {
        stopListening();
        if (subscriptions.delete(subscription) && !subscriptions.size) onUnused();
      };
    },
  });
  return { store, hasSubscribers: () => subscriptions.size > 0 };
}
