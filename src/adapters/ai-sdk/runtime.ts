import type { AbstractChat, ChatInit, UIMessage } from 'ai';
import { errorOf } from '../../../runtime/adapter/failure.js';
import { createRuntimeOwner, type OwnedRuntime, type RuntimeOwner } from '../../../runtime/adapter/owned-runtime.js';
import { refuse } from '../../../runtime/error.js';
import { createId } from '../../../runtime/id.js';
import type { RuntimeOptions } from '../shared/options.js';
import { threadIdOf, type SavingOptions } from '../shared/saved.js';
import { unref } from './binding.js';
import { createChat } from './chat.js';
import { createConversation, type Conversation } from './conversation.js';
import { createTransport, type TransportOptions } from './transport.js';
import type { AiSdkBinding, AiSdkMessage, AiSdkOptions, SavedAiSdkThread } from './types.js';

interface CommonOptions extends RuntimeOptions<AiSdkMessage>, AiSdkOptions {
  /** The default is the chat's own ID, or a random one for a new chat. */
  readonly threadId?: string;
}

/** For a chat that Ghost creates. */
export interface AiSdkRuntimeOptions extends CommonOptions, SavingOptions<SavedAiSdkThread>, TransportOptions {
  /** The thread so far, as `UIMessage`s from your own records. `saved` wins over it. */
  readonly messages?: readonly (UIMessage | AiSdkMessage)[];
  /** The SDK's other options, such as `onData`, `onToolCall` and `onFinish`. */
  readonly chatOptions?: Omit<ChatInit<UIMessage>, 'id' | 'messages' | 'transport'>;
}

/** For a chat that the application owns. */
export interface AiSdkChatRuntimeOptions<Chat extends AiSdkBinding> extends CommonOptions {
  readonly chat: Chat;
  /** Reports each change of the chat's messages, status or error. React's `Chat` needs none. */
  readonly subscribe?: (listener: () => void) => () => void;
}

export type AiSdkRuntime<Chat = AbstractChat<UIMessage>> = OwnedRuntime & {
  readonly chat: Chat;
  readonly save: () => SavedAiSdkThread;
};

const REACT_CALLBACKS = ['~registerMessagesCallback', '~registerStatusCallback', '~registerErrorCallback'];

function subscribeToReactChat(chat: object, listener: () => void): () => void {
  const registers = chat as Partial<Record<string, (listener: () => void) => () => void>>;
  const cleanups = REACT_CALLBACKS.map(
    (name) => registers[name]?.(listener) ?? refuse('invalid', 'Pass subscribe, to report changes of this chat.'),
  );
  return () => cleanups.forEach((cleanup) => cleanup());
}

/** Reads the chat at each change, watched or not, because how a run ended shows only at that moment. */
function follow<Chat extends AiSdkBinding>(
  chat: Chat,
  conversation: Conversation,
  owner: RuntimeOwner,
  options: CommonOptions,
) {
  const identity = { threadId: options.threadId ?? unref(chat.id) ?? createId(), revision: options.revision ?? 0 };
  const adapterOptions = { ...options, identity };
  let input = conversation.read(chat, adapterOptions);
  owner.signal.addEventListener('abort', conversation.end);
  return {
    runtime: owner.createStore(() => input, {
      chat,
      save: () => ({ threadId: identity.threadId, ...conversation.save() }),
    }),
    update(): void {
      if (owner.signal.aborted) return;
      input = conversation.read(chat, adapterOptions);
      owner.changed();
    },
  };
}

function wrapChat<Chat extends AiSdkBinding>(options: AiSdkChatRuntimeOptions<Chat>): AiSdkRuntime<Chat> {
  const { chat, subscribe = (listener) => subscribeToReactChat(chat, listener) } = options;
  const owner = createRuntimeOwner();
  const { runtime, update } = follow(chat, createConversation(), owner, options);
  const unsubscribe = subscribe(update);
  owner.signal.addEventListener('abort', () => unsubscribe());
  return runtime;
}

function ownChat(options: AiSdkRuntimeOptions): AiSdkRuntime {
  if (!options.url) refuse('invalid', 'Pass the url of your chat route, or an existing chat.');
  const { saved } = options;
  const id = threadIdOf(options);
  const owner = createRuntimeOwner();
  const conversation = createConversation({ copiesMessages: true, endings: saved?.endings });
  const transport = createTransport(options, {
    onAbort: conversation.markStopping,
    cutReplyId() {
      const last = runtime.getSnapshot().messages.at(-1);
      return last?.actor === 'assistant' && last.status !== 'complete' ? last.id : undefined;
    },
  });
  const messages = (saved?.messages ?? options.messages) as UIMessage[] | undefined;
  const error = saved?.failure && errorOf(saved.failure);
  const chat = createChat({ ...options.chatOptions, id, transport, messages }, error, () => update());
  const { runtime, update } = follow(chat, conversation, owner, { ...options, threadId: id });
  owner.signal.addEventListener('abort', () => void chat.stop());
  return runtime;
}

/** A store for one AI SDK chat: a new one that talks to `url`, or the `chat` that the application already has. */
export function createAiSdkRuntime(options: AiSdkRuntimeOptions): AiSdkRuntime;
export function createAiSdkRuntime<Chat extends AiSdkBinding>(
  options: AiSdkChatRuntimeOptions<Chat>,
): AiSdkRuntime<Chat>;
export function createAiSdkRuntime(
  options: AiSdkRuntimeOptions | AiSdkChatRuntimeOptions<AiSdkBinding>,
): AiSdkRuntime<AiSdkBinding> {
  return 'chat' in options ? wrapChat(options) : ownChat(options);
}
