import { createChatRuntimeBinding } from '../../runtime/binding.js';
import { createEmitter } from '../../runtime/emitter.js';
import { reuse } from '../../runtime/equal.js';
import { createId } from '../../runtime/id.js';
import type { ChatRuntimeInput, ChatRuntimeStore } from '../../runtime/model/snapshot.js';
import { storeOf } from '../../runtime/store.js';
import { openRenderedChat } from '../adapters/ai-sdk/adapter.js';
import { unref, writeMessages, type Messages } from '../adapters/ai-sdk/binding.js';
import type { AiSdkAdapterOptions, AiSdkBinding } from '../adapters/ai-sdk/types.js';
import { createRenderedConversation, type RenderedConversation } from '../adapters/shared/rendered.js';
import { copyOf } from './copy.js';
import { createMirror } from './mirror.js';
import { resolve, type MaybeGetter, type Reactivity } from './reactivity.js';

/** The thread is the chat's own ID, and the revision rises whenever the chat or its ID is replaced. */
export type AiSdkStoreOptions = Omit<AiSdkAdapterOptions, 'identity'>;

interface Thread {
  readonly id: string | undefined;
  readonly threadId: string;
  readonly binding: AiSdkBinding;
  rendered?: RenderedConversation<AiSdkBinding, AiSdkAdapterOptions>;
}

/** The chat with immutable messages for the adapter, while the SDK gets messages of its own to change. */
function withMirroredMessages(reactivity: Reactivity, chat: AiSdkBinding): AiSdkBinding {
  const mirror = createMirror(reactivity);
  const read = reactivity.computed(() => mirror(unref(chat.messages), unref(chat.status) === 'streaming'));
  const messages = {
    get value() {
      return read();
    },
    set value(next: Messages) {
      const owned = next.map((message) => copyOf(message));
      writeMessages(chat, () => owned);
    },
  };
  return Object.create(chat, { messages: { value: messages }, setMessages: {} }) as AiSdkBinding;
}

const openMirroredChat: typeof openRenderedChat = (binding, options, whenShown) =>
  openRenderedChat(binding, options, whenShown, true);

/** A store of a chat from one of the AI SDK's framework packages. */
export function createAiSdkStore(
  reactivity: Reactivity,
  source: MaybeGetter<AiSdkBinding>,
  options: MaybeGetter<AiSdkStoreOptions> = {},
): ChatRuntimeStore {
  // Kept for a return, because the SDK records neither endings nor versions.
  const threads = new WeakMap<AiSdkBinding, Thread>();
  const { subscribe, emit } = createEmitter();
  let shown: Thread | undefined;
  let revision = -1;
  let input: ChatRuntimeInput | undefined;
  /** Only a store that a view has subscribed to follows its engine, and a server's never is. */
  let followed: { readonly thread?: Thread; readonly leave?: () => void } | undefined;

  function read(): void {
    const chat = resolve(source);
    const id = unref(chat.id);
    let thread = threads.get(chat);
    if (!thread || thread.id !== id) {
      thread = { id, threadId: id ?? createId(), binding: withMirroredMessages(reactivity, chat) };
      threads.set(chat, thread);
    }
    if (thread !== shown) revision++;
    shown = thread;
    const { binding } = thread;
    // The driver skips a state that trails its own writes, and the framework must track the chat all the same.
    for (const state of [binding.messages, binding.status, binding.error]) unref(state);
    const adapterOptions = { ...resolve(options), identity: { threadId: thread.threadId, revision } };
    thread.rendered ??= createRenderedConversation(openMirroredChat, binding, adapterOptions);
    thread.rendered.read(binding, adapterOptions);
  }

  // An error is kept for whoever reads the snapshot, because throwing it here would end the framework's watcher.
  const outcome = reactivity.computed((): { error?: unknown } => {
    try {
      read();
      return {};
    } catch (error) {
      return { error };
    }
  });

  function getSnapshot(): ChatRuntimeInput {
    const current = outcome();
    if ('error' in current) throw current.error;
    return (input = reuse(input, shown!.rendered!.readAgain()));
  }

  function follow(thread: Thread | undefined): void {
    if (!followed || followed.thread === thread) return;
    const { leave } = followed;
    followed = { thread, leave: thread?.rendered?.subscribe(emit) };
    leave?.();
  }

  const guards = createChatRuntimeBinding(getSnapshot);
  let ended = false;
  reactivity.watch(
    outcome,
    () => {
      follow(shown);
      emit();
    },
    () => {
      ended = true;
      guards.end();
      follow(undefined);
    },
  );

  function subscribeView(listener: () => void): () => void {
    followed ??= {};
    outcome();
    if (!ended) follow(shown);
    return subscribe(listener);
  }

  return storeOf({ getSnapshot, getServerSnapshot: getSnapshot, subscribe: subscribeView }, guards);
}
