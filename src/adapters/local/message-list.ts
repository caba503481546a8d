import { addUsage } from '../../../runtime/adapter/usage.js';
import type { PageDriver, ReaderResponse, Turn } from '../../../runtime/conversation/driver.js';
import { createId } from '../../../runtime/id.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { partsOf } from '../../../runtime/transcript.js';
import { createPartWriter, withResponse, withToolResult } from './parts.js';
import type { LocalValue } from './types.js';

function withResponses(messages: readonly ChatMessage[], responses: readonly ReaderResponse[]): readonly ChatMessage[] {
  return messages.map((message) => {
    const own = responses.filter(({ messageId }) => messageId === message?.id);
    if (!own.length) return message;
    // The reply goes on, so how it ended before no longer holds.
    return {
      ...message,
      status: undefined,
      ending: undefined,
      parts: message.parts.map((part) => own.reduce(withResponse, part)),
    };
  });
}

/** Stands where an SDK would, for a driver whose messages are Ghost's own. */
export function createMessageList(initial: readonly ChatMessage[], newId: () => string = createId) {
  let messages = initial;
  /** The message that the current run writes, once it has one. */
  let replyId: string | undefined;
  let writeParts = createPartWriter(0);

  /** Begins a run that goes on with this message, or with none that writes a new one. */
  function continueWith(reply: ChatMessage | undefined, inherited = partsOf(reply).length): void {
    replyId = reply?.id;
    writeParts = createPartWriter(inherited);
  }

  const storage = {
    read: () => ({ messages }),
    write: (next) => void (messages = next),
    toNative: (message, edited) => ({ ...edited, ...message }),
    withToolResult: (all, { messageId, toolCallId, ...outcome }) =>
      all.map((message) =>
        message?.id === messageId ? { ...message, parts: withToolResult(message.parts, toolCallId, outcome) } : message,
      ),
    ownsQuestion: ({ requestId }) =>
      messages.some((message) =>
        partsOf(message).some((part) => part?.type === 'input-request' && part.requestId === requestId),
      ),
  } satisfies Partial<PageDriver<ChatMessage>>;

  return {
    storage,
    messages: () => messages,
    replyId: () => replyId,
    continueWith,
    startTurn({ after, prompt, responses }: Turn<ChatMessage>): void {
      messages = [...withResponses(after, responses), ...(prompt ? [prompt] : [])];
      continueWith(undefined);
    },
    resume(responses: readonly ReaderResponse[]): void {
      messages = withResponses(messages, responses);
      continueWith(messages.at(-1));
    },
    add(value: LocalValue): void {
      const earlier = replyId === undefined ? undefined : messages.at(-1);
      const written =
        typeof value === 'object' && value?.type === 'usage'
          ? { usage: addUsage(earlier?.usage, value.usage) }
          : { parts: writeParts(partsOf(earlier), value as string | ChatPart) };
      replyId ??= newId();
      messages = earlier
        ? messages.with(-1, { ...earlier, ...written })
        : [...messages, { id: replyId, actor: 'assistant', parts: [], ...written }];
    },
  };
}
