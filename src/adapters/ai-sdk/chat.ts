// A named import would fail the build of an app that takes only aiSdkAdapter and lacks the SDK.
import * as sdk from 'ai';
import type { AbstractChat, ChatInit, ChatState, UIMessage } from 'ai';

/** The SDK changes the live message and its parts in place. */
function copy<Value>(value: Value): Value {
  const message = value as UIMessage | undefined;
  return message?.parts ? ({ ...message, parts: message.parts.map((part) => ({ ...part })) } as Value) : value;
}

function createState(initial: UIMessage[], changed: () => void): ChatState<UIMessage> {
  let messages = initial;
  let error: Error | undefined;
  const setMessages = (next: UIMessage[]) => {
    messages = next;
    changed();
  };
  return {
    // The SDK sets the error after each new status, so that setter announces the pair.
    status: 'ready',
    get error() {
      return error;
    },
    set error(next) {
      error = next;
      changed();
    },
    get messages() {
      return messages;
    },
    set messages(next) {
      setMessages([...next]);
    },
    pushMessage: (message) => setMessages([...messages, copy(message)]),
    popMessage: () => setMessages(messages.slice(0, -1)),
    replaceMessage: (index, message) => setMessages(messages.with(index, copy(message))),
    snapshot: copy,
  };
}

/** The SDK has no concrete chat that is free of a framework. */
export function createChat({ messages = [], ...init }: ChatInit<UIMessage>, changed: () => void) {
  // Declared here, because a class at the top level would keep the SDK in every bundle that uses this adapter.
  class Chat extends sdk.AbstractChat<UIMessage> {}
  return new Chat({ ...init, state: createState([...messages], changed) }) as AbstractChat<UIMessage>;
}
