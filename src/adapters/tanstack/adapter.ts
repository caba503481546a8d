import type { UIMessage } from '@tanstack/ai-client';
import { createPageConversation } from '../../../runtime/conversation/page/keeper.js';
import type { ChatAdapter } from '../../../runtime/model/snapshot.js';
import { createRenderedAdapter, type RenderedThread } from '../shared/rendered.js';
import { createTanStackDriver } from './driver.js';
import type { TanStackAdapterOptions, TanStackBinding, TanStackState } from './types.js';

export type { TanStackAdapterOptions, TanStackBinding };

function openHook(
  first: TanStackBinding,
  options: TanStackAdapterOptions,
): RenderedThread<TanStackBinding, TanStackAdapterOptions> {
  let binding = first;
  /** A command reads the result that React last committed, which may be older than the one that it last rendered. */
  const superseded = new WeakSet<TanStackBinding>();
  let rendering = false;
  /** Messages that a render has asked to write. React forbids changing the hook's state from inside one. */
  let unwritten: { readonly messages: never } | undefined;

  function setMessages(messages: never): void {
    unwritten = rendering ? { messages } : undefined;
    if (rendering) queueMicrotask(() => unwritten && setMessages(unwritten.messages));
    else binding.setMessages(messages);
  }

  let observe: () => void;
  const conversation = createPageConversation<UIMessage, TanStackAdapterOptions & { threadId?: string }, TanStackState>(
    { ...options, threadId: options.identity.threadId },
    (host) => {
      const chat = createTanStackDriver(host, { read: () => ({ ...binding, setMessages }) });
      observe = chat.observe;
      return { ...chat.driver, outlivesRuntime: true };
    },
  );
  return {
    conversation,
    observe(next) {
      if (next !== binding && !superseded.has(next)) {
        superseded.add(binding);
        binding = next;
      }
      rendering = true;
      try {
        observe();
      } finally {
        rendering = false;
      }
    },
  };
}

const rendered = /* @__PURE__ */ createRenderedAdapter(openHook);

/** Projects the result of TanStack AI's `useChat`. It imports nothing from the SDK. */
export const tanStackAdapter: ChatAdapter<TanStackBinding, TanStackAdapterOptions> = {
  capabilities: { activity: true, attachments: true, nativeReasoning: true },
  getSnapshot: (binding, options, view) => rendered.getSnapshot(binding, options, view),
  subscribe: (binding, options, listener) => rendered.subscribe(binding, options, listener),
};
