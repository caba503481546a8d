export interface Emitter {
  readonly subscribe: (listener: () => void) => () => void;
  readonly emit: () => void;
}

/** A listener that throws is reported as uncaught, and disturbs neither the others nor the owner. */
export function createEmitter(): Emitter {
  const subscriptions = new Set<{ listener: () => void }>();
  return {
    subscribe(listener) {
      const subscription = { listener };
      subscriptions.add(subscription);
      return () => void subscriptions.delete(subscription);
    },
    emit() {
      for (const subscription of [...subscriptions]) {
        try {
          if (subscriptions.has(subscription)) subscription.listener();
        } catch (error) {
          queueMicrotask(() => {
            throw error;
          });
        }
      }
    },
  };
}
