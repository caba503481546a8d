import { createId } from '../../runtime/id.js';
import type { ChatRuntimeStore } from '../../runtime/model/snapshot.js';
import { unref, writeMessages, type Messages } from '../adapters/ai-sdk/binding.js';
import { createConversation } from '../adapters/ai-sdk/conversation.js';
import type { AiSdkAdapterOptions, AiSdkBinding } from '../adapters/ai-sdk/types.js';
import { copyOf } from './copy.js';
import { createMirror } from './mirror.js';
import { resolve, type MaybeGetter, type Reactivity } from './reactivity.js';
import { followInput } from './store.js';

/** The thread is the chat's own ID, and the revision rises whenever the chat or its ID is replaced. */
export type AiSdkStoreOptions = Omit<AiSdkAdapterOptions, 'identity'>;

function open(reactivity: Reactivity, chat: AiSdkBinding, id: string | undefined) {
  const mirror = createMirror(reactivity);
  const read = reactivity.computed(() => mirror(unref(chat.messages), unref(chat.status) === 'streaming'));
  // The adapter sees immutable messages, and the SDK gets messages of its own to change.
  const messages = {
    get value() {
      return read();
    },
    set value(next: Messages) {
      const owned = next.map((message) => copyOf(message));
      writeMessages(chat, () => owned);
    },
  };
  const binding = Object.create(chat, { messages: { value: messages }, setMessages: {} }) as AiSdkBinding;
  return { id, threadId: id ?? createId(), binding, conversation: createConversation({ copiesMessages: true }) };
}

type Thread = ReturnType<typeof open>;

/** A store of a chat from one of the AI SDK's framework packages. */
export function createAiSdkStore(
  reactivity: Reactivity,
  source: MaybeGetter<AiSdkBinding>,
  options: MaybeGetter<AiSdkStoreOptions> = {},
): ChatRuntimeStore {
  // Kept for a return, because the SDK does not record which replies were stopped.
  const threads = new WeakMap<AiSdkBinding, Thread>();
  let shown: Thread | undefined;
  let revision = -1;
  const end = () => shown?.conversation.end();
  function read() {
    const chat = resolve(source);
    const id = unref(chat.id);
    let thread = threads.get(chat);
    if (!thread || thread.id !== id) threads.set(chat, (thread = open(reactivity, chat, id)));
    if (thread !== shown) {
      end();
      shown = thread;
      revision++;
    }
    const identity = { threadId: thread.threadId, revision };
    return thread.conversation.read(thread.binding, { ...resolve(options), identity });
  }
  return followInput(reactivity, read, end);
}
