import type { Conversation } from '../../../runtime/conversation/conversation.js';
import type { ChatAdapterOptions, ChatRuntimeInput } from '../../../runtime/model/snapshot.js';

/** A conversation for a host that renders by itself, and hands over its SDK's state with each render. */
export interface RenderedConversation<Options> {
  /** `observe` gives the driver the host's state. No listener hears of what that changes, because a render must not cause another. */
  readonly read: (options: Options & ChatAdapterOptions, observe: () => void) => ChatRuntimeInput;
  /** Reports the changes that happen outside `read`. */
  readonly subscribe: (listener: () => void) => () => void;
}

export function createRenderedConversation<Options>(
  conversation: Pick<Conversation<Options, object>, 'read' | 'refresh' | 'subscribe'>,
): RenderedConversation<Options> {
  let reading = false;
  return {
    subscribe: (listener) => conversation.subscribe(() => void (reading || listener())),
    read(options, observe) {
      reading = true;
      try {
        conversation.refresh(options);
        observe();
        return { ...conversation.read(), identity: options.identity };
      } finally {
        reading = false;
      }
    },
  };
}
