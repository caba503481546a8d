import { withCapabilities } from '../../runtime/adapter/capabilities.js';
import { createChatRuntimeBinding } from '../../runtime/binding.js';
import { createEmitter } from '../../runtime/emitter.js';
import type { ChatRuntimeInput, ChatRuntimeStore } from '../../runtime/model/snapshot.js';
import { storeOf } from '../../runtime/store.js';
import { copyOf } from './copy.js';
import { createMirror } from './mirror.js';
import type { Reactivity } from './reactivity.js';

/** A store of whatever `read` returns. Its commands go stale when the calling component ends. */
function followInput(reactivity: Reactivity, read: () => ChatRuntimeInput): ChatRuntimeStore {
  // An error from `read` is kept for whoever reads the snapshot, because throwing it here would end the framework's watcher.
  const outcome = reactivity.computed((): { input: ChatRuntimeInput } | { error: unknown } => {
    try {
      return { input: read() };
    } catch (error) {
      return { error };
    }
  });
  function getSnapshot(): ChatRuntimeInput {
    const current = outcome();
    if ('error' in current) throw current.error;
    return current.input;
  }
  const { subscribe, emit } = createEmitter();
  const binding = createChatRuntimeBinding(getSnapshot);
  reactivity.watch(outcome, emit, binding.end);
  return storeOf({ getSnapshot, getServerSnapshot: getSnapshot, subscribe }, binding);
}

/** A store of the application's own reactive state. Without `capabilities`, the commands that it has are offered. */
export function createStateStore(reactivity: Reactivity, read: () => ChatRuntimeInput): ChatRuntimeStore {
  const mirror = createMirror(reactivity);
  return followInput(reactivity, () => {
    const state = read();
    const { controller } = state;
    // Copying reads every field, so the framework tracks those that the runtime reads only later.
    copyOf([state.identity, state.capabilities, controller?.error]);
    const input = { ...state, messages: mirror(state.messages, controller?.status === 'streaming') };
    return state.capabilities || !controller ? input : withCapabilities(input);
  });
}
