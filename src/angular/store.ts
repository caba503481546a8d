import { computed, DestroyRef, effect, inject, signal, untracked, type Signal } from '@angular/core';
import type { ChatRuntimeInput, ChatRuntimeStore, ExternalStore } from '../../runtime/model/snapshot.js';
import type { AiSdkBinding } from '../adapters/ai-sdk/types.js';
import { createAiSdkStore, type AiSdkStoreOptions } from '../bindings/ai-sdk.js';
import { resolve, type MaybeGetter, type Reactivity } from '../bindings/reactivity.js';
import { createStateStore } from '../bindings/store.js';

const reactivity: Reactivity = {
  computed,
  // A signal notices that it was set, and no change inside its value.
  isReactive: () => false,
  watch(read, changed, ended) {
    effect(() => {
      read();
      untracked(changed);
    });
    inject(DestroyRef).onDestroy(ended);
  },
};

/** Turns signals into a store. A message changed in place shows once a signal that `state` reads has changed. */
export function injectChatStore(state: () => ChatRuntimeInput): ChatRuntimeStore {
  return createStateStore(reactivity, state);
}

/** Turns an AI SDK `Chat` whose state is in signals into a store. */
export function injectAiSdkStore(
  chat: MaybeGetter<AiSdkBinding>,
  options?: MaybeGetter<AiSdkStoreOptions>,
): ChatRuntimeStore {
  return createAiSdkStore(reactivity, chat, options);
}

/** The current snapshot of any store, or of a set of threads. */
export function injectChatSnapshot<State>(store: MaybeGetter<ExternalStore<State>>): Signal<State> {
  const changes = signal({});
  const changed = () => untracked(() => changes.set({}));
  effect((onCleanup) => {
    const current = resolve(store);
    onCleanup(untracked(() => current.subscribe(changed)));
    // The store may have changed between an earlier read and this subscription.
    changed();
  });
  return computed(() => {
    changes();
    return resolve(store).getSnapshot();
  });
}
