import { createChatRuntimeBinding } from '../binding.js';
import { createEmitter } from '../emitter.js';
import type { ChatRuntimeInput, ChatRuntimeStore } from '../model/snapshot.js';
import { storeOf } from '../store.js';

/** The store that an adapter's `create…Runtime` returns. */
export interface OwnedRuntime extends ChatRuntimeStore {
  /** Closes the adapter's connections and makes its commands `stale`. It cancels no remote work. */
  readonly dispose: () => void;
}

export interface RuntimeOwner {
  /** Tells views that `read` has something new to return. */
  readonly changed: () => void;
  /** Calls the listener for each change. Returns the function that unsubscribes. */
  readonly subscribe: (listener: () => void) => () => void;
  readonly dispose: () => void;
  /** Aborts on `dispose`. */
  readonly signal: AbortSignal;
  /** Makes the store, with the adapter's own `extras`. `read` runs once for each change that is looked at. */
  readonly createStore: <Extras extends object = object>(
    read: () => ChatRuntimeInput,
    extras?: Extras,
  ) => OwnedRuntime & Readonly<Extras>;
}

/** The caching, notifying and disposal that every adapter's runtime needs. */
export function createRuntimeOwner(): RuntimeOwner {
  const { subscribe, emit } = createEmitter();
  const lifetime = new AbortController();
  let input: ChatRuntimeInput | undefined;
  return {
    subscribe,
    dispose: () => lifetime.abort(),
    signal: lifetime.signal,
    changed() {
      if (lifetime.signal.aborted) return;
      input = undefined;
      emit();
    },
    createStore<Extras extends object>(read: () => ChatRuntimeInput, extras?: Extras) {
      const getSnapshot = () => (input ??= read());
      const initial = getSnapshot();
      const binding = createChatRuntimeBinding(getSnapshot);
      const dispose = () => {
        binding.end();
        lifetime.abort();
      };
      lifetime.signal.addEventListener('abort', binding.end);
      const store = storeOf({ getSnapshot, getServerSnapshot: () => initial, subscribe }, binding);
      return Object.freeze({ ...(extras as Extras), ...store, dispose });
    },
  };
}
