import {
  computed,
  isReactive,
  onScopeDispose,
  shallowRef,
  toValue,
  triggerRef,
  watch,
  type ComputedRef,
  type MaybeRefOrGetter,
} from 'vue';
import type { ChatRuntimeInput, ChatRuntimeStore, ExternalStore } from '../../runtime/model/snapshot.js';
import type { AiSdkBinding } from '../adapters/ai-sdk/types.js';
import { createAiSdkStore, type AiSdkStoreOptions } from '../bindings/ai-sdk.js';
import type { Reactivity } from '../bindings/reactivity.js';
import { createStateStore } from '../bindings/store.js';

const reactivity: Reactivity = {
  computed(derive) {
    const derived = computed(derive);
    return () => derived.value;
  },
  isReactive,
  watch(read, changed, ended) {
    watch(read, changed);
    onScopeDispose(ended, true);
  },
};

/** Turns refs or reactive state into a store. Changes made in place show too. */
export function useChatStore(state: MaybeRefOrGetter<ChatRuntimeInput>): ChatRuntimeStore {
  return createStateStore(reactivity, () => toValue(state));
}

/** Turns the result of `useChat`, or a `Chat`, of `@ai-sdk/vue` into a store. */
export function useAiSdkStore(
  chat: MaybeRefOrGetter<AiSdkBinding>,
  options: MaybeRefOrGetter<AiSdkStoreOptions> = {},
): ChatRuntimeStore {
  return createAiSdkStore(
    reactivity,
    () => toValue(chat),
    () => toValue(options),
  );
}

/** The current snapshot of any store, or of a set of threads. */
export function useChatSnapshot<State>(store: MaybeRefOrGetter<ExternalStore<State>>): ComputedRef<State> {
  const changes = shallowRef();
  watch(
    () => toValue(store),
    (current, _previous, onCleanup) => onCleanup(current.subscribe(() => triggerRef(changes))),
    { immediate: true },
  );
  return computed(() => {
    void changes.value;
    return toValue(store).getSnapshot();
  });
}
