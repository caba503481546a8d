import { addUsage } from '../../../runtime/adapter/usage.js';
import type { PageDriver, ReaderResponse, Turn } from '../../../runtime/conversation/driver.js';
import { pathOf } from '../../../runtime/conversation/responses.js';
import { createId } from '../../../runtime/id.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { findParts, partsOf } from '../../../runtime/transcript.js';
import { createPartWriter, withResponse, withToolResult } from './parts.js';
import type { LocalValue } from './types.js';

/** `depth` is how many calls deep these messages are. */
function withResponses(
  messages: readonly ChatMessage[],
  responses: readonly ReaderResponse[],
  depth = 0,
): readonly ChatMessage[] {
  return messages.map((message) => {
    const within = responses.filter((response) => (pathOf(response)[depth] ?? response).messageId === message?.id);
    if (!within.length) return message;
    const own = within.filter((response) => pathOf(response).length === depth);

    function writePart(part: ChatPart): ChatPart {
      const written = own.reduce(withResponse, part);
      if (written?.type !== 'tool' || !written.messages) return written;
      const deeper = within.filter((response) => pathOf(response)[depth]?.toolCallId === written.toolCallId);
      return deeper.length ? { ...written, messages: withResponses(written.messages, deeper, depth + 1) } : written;
    }
    // The reply goes on, so how it ended before no longer holds.
    return { ...message, status: undefined, ending: undefined, parts: message.parts.map(writePart) };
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
      findParts(messages, (part) => part?.type === 'input-request' && part.requestId === requestId).length > 0,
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
