import { createId } from '../../runtime/id.js';
import type { ChatIdentity, ChatRuntimeStore } from '../../runtime/model/snapshot.js';
import { unref, writeMessages, type Messages } from '../adapters/ai-sdk/binding.js';
import { createConversation } from '../adapters/ai-sdk/conversation.js';
import type { AiSdkAdapterOptions, AiSdkBinding } from '../adapters/ai-sdk/types.js';
import { copyOf } from './copy.js';
import { createMirror } from './mirror.js';
import { resolve, type MaybeGetter, type Reactivity } from './reactivity.js';
import { followInput } from './store.js';

/** The thread is the chat's own ID, and the revision rises whenever the chat or its ID is replaced. */
export type AiSdkStoreOptions = Omit<AiSdkAdapterOptions, 'identity'>;

function open(reactivity: Reactivity, chat: AiSdkBinding, id: string | undefined, revision: number) {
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
  const identity: ChatIdentity = { threadId: id ?? createId(), revision };
  const binding = Object.create(chat, { messages: { value: messages }, setMessages: {} }) as AiSdkBinding;
  return { chat, id, identity, binding, conversation: createConversation({ copiesMessages: true }) };
}

/** A store of a chat from one of the AI SDK's framework packages. */
export function createAiSdkStore(
  reactivity: Reactivity,
  source: MaybeGetter<AiSdkBinding>,
  options: MaybeGetter<AiSdkStoreOptions> = {},
): ChatRuntimeStore {
  let thread: ReturnType<typeof open> | undefined;
  let revision = 0;
  const end = () => thread?.conversation.end();
  function read() {
    const chat = resolve(source);
    const id = unref(chat.id);
    if (thread?.chat !== chat || thread.id !== id) {
      end();
      thread = open(reactivity, chat, id, revision++);
    }
    return thread.conversation.read(thread.binding, { ...resolve(options), identity: thread.identity });
  }
  return followInput(reactivity, read, end);
}
