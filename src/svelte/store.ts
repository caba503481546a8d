import { createSubscriber } from 'svelte/reactivity';
import type { ChatRuntimeInput, ChatRuntimeStore, ExternalStore } from '../../runtime/model/snapshot.js';
import type { AiSdkBinding } from '../adapters/ai-sdk/types.js';
import { createAiSdkStore, type AiSdkStoreOptions } from '../bindings/ai-sdk.js';
import { resolve, type MaybeGetter } from '../bindings/reactivity.js';
import { createStateStore } from '../bindings/store.js';
import { reactivity } from './reactivity.svelte.js';

/** Turns `$state` into a store. Changes made in place show too. */
export function useChatStore(state: MaybeGetter<ChatRuntimeInput>): ChatRuntimeStore {
  return createStateStore(reactivity, () => resolve(state));
}

/** Turns a `Chat` of `@ai-sdk/svelte` into a store. */
export function useAiSdkStore(
  chat: MaybeGetter<AiSdkBinding>,
  options?: MaybeGetter<AiSdkStoreOptions>,
): ChatRuntimeStore {
  return createAiSdkStore(reactivity, chat, options);
}

/** The snapshot of any store or set of threads, as `current`. It subscribes only while an effect or a template reads it. */
export function useChatSnapshot<State>(source: MaybeGetter<ExternalStore<State>>): { readonly current: State } {
  let followed: { store: ExternalStore<State>; track: () => void } | undefined;
  return {
    get current() {
      const store = resolve(source);
      if (followed?.store !== store) followed = { store, track: createSubscriber((update) => store.subscribe(update)) };
      followed.track();
      return store.getSnapshot();
    },
  };
}
