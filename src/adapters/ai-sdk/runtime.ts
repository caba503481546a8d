import type { AbstractChat, UIMessage } from 'ai';
import type { OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import type { ConversationMembers } from '../../../runtime/conversation/conversation.js';
import type { PageHost } from '../../../runtime/conversation/driver.js';
import type { PageOptions, RuntimeOptions } from '../../../runtime/conversation/options.js';
import { createPageConversation } from '../../../runtime/conversation/page/keeper.js';
import { refuse } from '../../../runtime/error.js';
import { withStorage } from '../../threads/with-storage.js';
import { unref } from './binding.js';
import { createChatDriver } from './driver.js';
import { createOwnChatDriver, type OwnChatOptions } from './own-chat.js';
import type { AiSdkBinding, AiSdkMessage, AiSdkOptions, SavedAiSdkThread } from './types.js';

/** For a chat that Ghost creates. */
export interface AiSdkRuntimeOptions extends PageOptions<AiSdkMessage, SavedAiSdkThread>, OwnChatOptions {
  readonly chat?: undefined;
}

/** For a chat that the application owns. The default `threadId` is the chat's own ID. */
export interface AiSdkChatRuntimeOptions<Chat extends AiSdkBinding>
  extends PageOptions<AiSdkMessage, SavedAiSdkThread>, AiSdkOptions {
  readonly chat: Chat;
  /** Reports each change of the chat's messages, status or error. React's `Chat` needs none. */
  readonly subscribe?: (listener: () => void) => () => void;
}

export type AiSdkRuntime<
  Chat = AbstractChat<UIMessage>,
  Options extends RuntimeOptions<AiSdkMessage> = AiSdkRuntimeOptions,
> = OwnedRuntime &
  ConversationMembers<Options> & {
    readonly chat: Chat;
    readonly save: () => SavedAiSdkThread;
  };

type ChatOptions = AiSdkChatRuntimeOptions<AiSdkBinding>;

const REACT_CALLBACKS = ['~registerMessagesCallback', '~registerStatusCallback', '~registerErrorCallback'];

function subscribeToReactChat(chat: object, listener: () => void): () => void {
  const registers = chat as Partial<Record<string, (listener: () => void) => () => void>>;
  const cleanups = REACT_CALLBACKS.map(
    (name) => registers[name]?.(listener) ?? refuse('invalid', 'Pass subscribe, to report changes of this chat.'),
  );
  return () => cleanups.forEach((cleanup) => cleanup());
}

function createGivenChatDriver(host: PageHost<AiSdkMessage, ChatOptions, object>) {
  const { chat, subscribe = (listener) => subscribeToReactChat(chat, listener) } = host.options();
  const { driver, view, onChange } = createChatDriver(host, { binding: () => chat });
  // A chat that has messages knows them best. What was saved then adds their endings and versions.
  if (host.restored && !view.messages().length) view.write(host.restored.messages);
  return Object.assign(driver, {
    extras: { chat },
    open() {
      const unsubscribe = subscribe(onChange);
      host.signal.addEventListener('abort', () => unsubscribe());
      onChange();
    },
  });
}

/** A store for one AI SDK chat: a new one that talks to `url`, or the `chat` that the application already has. */
export function createAiSdkRuntime(options: AiSdkRuntimeOptions): AiSdkRuntime;
export function createAiSdkRuntime<Chat extends AiSdkBinding>(
  options: AiSdkChatRuntimeOptions<Chat>,
): AiSdkRuntime<Chat, AiSdkChatRuntimeOptions<Chat>>;
export function createAiSdkRuntime(options: AiSdkRuntimeOptions | ChatOptions): AiSdkRuntime<AiSdkBinding, never> {
  const { url } = (options ?? {}) as Partial<AiSdkRuntimeOptions>;
  const backend = { name: 'ai-sdk', address: url };
  if (!options?.chat) {
    if (!url) refuse('invalid', 'Pass the url of your chat route, or an existing chat.');
    return withStorage(backend, options, (given) => createPageConversation(given, createOwnChatDriver).createRuntime());
  }
  if (url) refuse('invalid', 'Pass url or chat, not both. An existing chat has its own transport.');
  const threadId = options.threadId ?? options.saved?.threadId ?? unref(options.chat.id);
  const named: ChatOptions = { ...options, threadId };
  return withStorage(backend, named, (given) =>
    createPageConversation<AiSdkMessage, ChatOptions, object, { chat: AiSdkBinding }>(
      given,
      createGivenChatDriver,
    ).createRuntime(),
  );
}
