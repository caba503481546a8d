import { sameScope } from '../../../runtime/binding.js';
import type { ChatAdapter, ChatIdentity } from '../../../runtime/model/snapshot.js';
import { createConversation, type Conversation } from './conversation.js';
import type { AiSdkAdapterOptions, AiSdkBinding } from './types.js';

/** By the chat's `sendMessage`: a hook returns a new object for each render, but the same commands. */
const conversations = new WeakMap<object, { identity: ChatIdentity; conversation: Conversation }>();

/** Projects the result of any framework's `useChat`, or its `Chat`. It imports nothing from the SDK. */
export const aiSdkAdapter: ChatAdapter<AiSdkBinding, AiSdkAdapterOptions> = {
  capabilities: { activity: false, attachments: true, nativeReasoning: true },
  getSnapshot(binding, options) {
    let known = conversations.get(binding.sendMessage);
    if (!known || !sameScope(known.identity, options.identity)) {
      known?.conversation.end();
      known = { identity: options.identity, conversation: createConversation() };
      conversations.set(binding.sendMessage, known);
    }
    return known.conversation.read(binding, options);
  },
};
