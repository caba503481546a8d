// The engine under a host that renders by itself, such as a hook, and hands over its SDK's state with each render.

import type { Conversation } from '../../../runtime/conversation/conversation.js';
import type { RequestReference } from '../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatAdapter, ChatAdapterOptions, ChatRuntimeInput } from '../../../runtime/model/snapshot.js';
import { partsOf } from '../../../runtime/transcript.js';

/** One thread's engine, with the way to give its driver the host's state. */
export interface RenderedThread<Binding, Options> {
  readonly conversation: Pick<Conversation<Options, object>, 'read' | 'refresh' | 'subscribe'>;
  /** It runs inside the host's render, so whatever it makes the driver write to the SDK must wait for a microtask. */
  readonly observe: (binding: Binding) => void;
}

/** `whenShown` resolves while a view is subscribed. A request that no reader asked for waits for that, so a server makes none. */
export type OpenThread<Binding, Options> = (
  binding: Binding,
  options: Options,
  whenShown: () => Promise<void>,
) => RenderedThread<Binding, Options>;

export interface RenderedConversation<Binding, Options> {
  /** No listener hears of what the binding changes, because a render must not cause another. */
  readonly read: (binding: Binding, options: Options) => ChatRuntimeInput;
  /** The input after a change that `subscribe` reported. */
  readonly readAgain: () => ChatRuntimeInput;
  /** Reports the changes that happen outside `read`. When the last view leaves, its held responses are taken back. */
  readonly subscribe: (listener: () => void) => () => void;
}

function heldRequestsOf(message: ChatMessage): RequestReference[] {
  return partsOf(message).flatMap((part): RequestReference | [] => {
    if (part?.type === 'input-request' && part.unconfirmed?.stage === 'held')
      return { messageId: message.id, requestId: part.requestId };
    if (part?.type === 'tool' && part.approval?.unconfirmed?.stage === 'held')
      return { messageId: message.id, requestId: part.approval.id, toolCallId: part.toolCallId };
    return [];
  });
}

export function createRenderedConversation<Binding, Options extends ChatAdapterOptions>(
  open: OpenThread<Binding, Options>,
  firstBinding: Binding,
  firstOptions: Options,
): RenderedConversation<Binding, Options> {
  let { identity } = firstOptions;
  let reading = false;
  let views = 0;
  const waitingForView: (() => void)[] = [];
  const whenShown = () => new Promise<void>((resolve) => (views ? resolve() : waitingForView.push(resolve)));
  const { conversation, observe } = open(firstBinding, firstOptions, whenShown);
  const readAgain = () => ({ ...conversation.read(), identity });

  function takeBackHeld(): void {
    const { messages, controller } = conversation.read();
    for (const request of messages.flatMap(heldRequestsOf)) void controller.takeBack?.(request);
  }

  return {
    readAgain,
    read(binding, options) {
      reading = true;
      try {
        identity = options.identity;
        conversation.refresh(options);
        observe(binding);
        return readAgain();
      } finally {
        reading = false;
      }
    },
    subscribe(listener) {
      const unsubscribe = conversation.subscribe(() => void (reading || listener()));
      let subscribed = true;
      views++;
      for (const resolve of waitingForView.splice(0)) resolve();
      return () => {
        unsubscribe();
        if (subscribed && !--views) takeBackHeld();
        subscribed = false;
      };
    },
  };
}

/**
 * A `ChatAdapter` that keeps one conversation for each chat and thread. A hook returns a new object for each render, and
 * the application may wrap any of its commands. So a chat is known by whatever has been seen before: the object, one of
 * its functions, or the view that renders it.
 */
export function createRenderedAdapter<Binding extends object, Options extends ChatAdapterOptions>(
  open: OpenThread<Binding, Options>,
): Required<Pick<ChatAdapter<Binding, Options>, 'getSnapshot' | 'subscribe'>> {
  const known = new WeakMap<object, { threadId: string; rendered: RenderedConversation<Binding, Options> }>();

  function find(binding: Binding, options: Options, view?: object): RenderedConversation<Binding, Options> {
    const { threadId } = options.identity;
    const commands = Object.values(binding).filter((value): value is object => typeof value === 'function');
    const keys = [binding, ...commands, ...(view ? [view] : [])];
    const found = keys.map((key) => known.get(key)).find((entry) => entry?.threadId === threadId) ?? {
      threadId,
      rendered: createRenderedConversation(open, binding, options),
    };
    for (const key of keys) known.set(key, found);
    return found.rendered;
  }

  return {
    getSnapshot: (binding, options, view) => find(binding, options, view).read(binding, options),
    subscribe: (binding, options, listener) => find(binding, options).subscribe(listener),
  };
}
