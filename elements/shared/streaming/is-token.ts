import { shallowEqual } from '../../../runtime/equal.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import type { ChatRuntimeSnapshot } from '../../../runtime/model/snapshot.js';
import { partsOf, subagentMessagesOf } from '../../../runtime/transcript.js';
import type { JoinedMessage } from '../../parts/run/joined.js';

// A token is a change to the content of a streaming part and to nothing else. It needs no new layout of the thread or
// the message, so it goes straight to the element that draws that part.

/** Whether `next` is `previous` with other streamed content. A first token is no such change: it makes the part appear. */
function isTokenInPart(previous: ChatPart, next: ChatPart): boolean {
  switch (next?.type) {
    case 'text':
    case 'reasoning': {
      const hasText = (part: ChatPart) => part?.type === next.type && typeof part.text === 'string' && !!part.text;
      return hasText(previous) && hasText(next) && shallowEqual({ ...previous, text: next.text }, next);
    }
    case 'tool':
      if (next.state === 'input-streaming') return shallowEqual({ ...previous, input: next.input }, next);
      return (
        shallowEqual({ ...previous, messages: next.messages }, next) &&
        differByTokens(subagentMessagesOf(previous), subagentMessagesOf(next), isTokenInMessage)
      );
    default:
      return false;
  }
}

/** Whether two lists differ by tokens alone, and by at least one. */
function differByTokens<Item>(
  previous: readonly Item[],
  next: readonly Item[],
  isToken: (previous: Item, next: Item, index: number) => boolean,
): boolean {
  if (previous.length !== next.length) return false;
  let differs = false;
  for (let index = 0; index < next.length; index++) {
    if (previous[index] === next[index]) continue;
    if (!isToken(previous[index]!, next[index]!, index)) return false;
    differs = true;
  }
  return differs;
}

/** Only while an earlier message of a run streams are its renderers sure to be called for a token. */
const isTokenInEarlier = (previous: ChatMessage, next: ChatMessage) =>
  next.status === 'streaming' && isTokenInMessage(previous, next);

export function isTokenInMessage(previous: JoinedMessage | undefined, next: JoinedMessage | undefined): boolean {
  const earlier = next?.earlier;
  if (earlier && previous?.earlier && earlier !== previous.earlier)
    return differByTokens(previous.earlier, earlier, isTokenInEarlier) && shallowEqual({ ...previous, earlier }, next);
  const parts = partsOf(next);
  // Text that changes right before a citation moves the citation, which is more than a token does.
  const movesCitation = (index: number) =>
    parts.slice(index + 1).find((part) => part?.type !== 'source')?.type === 'citation';
  return (
    differByTokens(partsOf(previous), parts, (was, is, index) => isTokenInPart(was, is) && !movesCitation(index)) &&
    shallowEqual({ ...previous, parts }, next)
  );
}

export function isTokenInSnapshot(previous: ChatRuntimeSnapshot, next: ChatRuntimeSnapshot): boolean {
  const { messages } = next;
  return shallowEqual({ ...previous, messages }, next) && differByTokens(previous.messages, messages, isTokenInMessage);
}
