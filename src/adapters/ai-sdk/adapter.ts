import { createPageConversation } from '../../../runtime/conversation/page/keeper.js';
import type { ChatAdapter } from '../../../runtime/model/snapshot.js';
import { createRenderedAdapter, type RenderedThread } from '../shared/rendered.js';
import { createChatDriver } from './driver.js';
import type { AiSdkAdapterOptions, AiSdkBinding, AiSdkMessage } from './types.js';

/** The engine for a chat whose state comes with each render. */
export function openRenderedChat(
  first: AiSdkBinding,
  options: AiSdkAdapterOptions,
  whenShown: () => Promise<void>,
  copiesMessages = false,
): RenderedThread<AiSdkBinding, AiSdkAdapterOptions> {
  let binding = first;
  /** A command reads the hook's result that React last committed, which may be older than the one that it last rendered. */
  const superseded = new WeakSet<AiSdkBinding>();
  let onRender: () => void;
  const conversation = createPageConversation<AiSdkMessage, AiSdkAdapterOptions & { threadId?: string }>(
    { ...options, threadId: options.identity.threadId },
    (host) => {
      const chat = createChatDriver(host, { binding: () => binding, whenShown, copiesMessages });
      onRender = chat.onRender;
      return chat.driver;
    },
  );
  return {
    conversation,
    observe(next) {
      if (next !== binding && binding.setMessages) superseded.add(binding);
      if (!superseded.has(next)) binding = next;
      onRender();
    },
  };
}

const rendered = /* @__PURE__ */ createRenderedAdapter<AiSdkBinding, AiSdkAdapterOptions>(openRenderedChat);

/** Projects the result of any framework's `useChat`, or its `Chat`. It imports nothing from the SDK. */
export const aiSdkAdapter: ChatAdapter<AiSdkBinding, AiSdkAdapterOptions> = {
  capabilities: { activity: false, attachments: true, nativeReasoning: true },
  getSnapshot: (binding, options, view) => rendered.getSnapshot(binding, options, view),
  subscribe: (binding, options, listener) => rendered.subscribe(binding, options, listener),
};
