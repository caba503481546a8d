// A sub-agent's open requests are drawn after the thread's own call, where no fold hides them, and not in its transcript.

import { shareList } from '../../../runtime/adapter/share.js';
import { isOpenRequest } from '../../../runtime/last-turn.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import {
  awaitsReader,
  findParts,
  partsOf,
  subagentMessagesOf,
  unconfirmedOf,
  type RequestPart,
} from '../../../runtime/transcript.js';

/** Whether a person is or was asked about this part. */
export function isRequest(part: ChatPart): part is RequestPart {
  return part?.type === 'input-request' || (part?.type === 'tool' && !!part.approval && !part.approval.automatic);
}

const nestedRequests = new WeakMap<ChatPart, boolean>();

/** Whether a sub-agent under this call asks the reader something, or once did. */
export function hasNestedRequest(part: ChatPart): boolean {
  const messages = subagentMessagesOf(part);
  if (!messages.length) return false;
  if (!nestedRequests.has(part)) nestedRequests.set(part, findParts(messages, isRequest).length > 0);
  return nestedRequests.get(part)!;
}

const waitsWithin = new WeakMap<ChatPart, boolean>();

/** Whether this part, or one of a sub-agent under it, has a request that is unanswered or whose response is held. */
export function waitsForReader(part: ChatPart): boolean {
  const waits = (request: ChatPart) => awaitsReader(request) || unconfirmedOf(request)?.stage === 'held';
  if (!hasNestedRequest(part)) return waits(part);
  if (!waitsWithin.has(part)) waitsWithin.set(part, findParts(subagentMessagesOf(part), waits).length > 0);
  return waits(part) || waitsWithin.get(part)!;
}

/** Keeps the results the same objects, so that a token is still seen to change one part alone. */
const strippedParts = new WeakMap<ChatPart, ChatPart>();
const strippedMessages = new WeakMap<ChatMessage, ChatMessage>();

function stripPart(part: ChatPart): ChatPart {
  if (part?.type !== 'tool' || !Array.isArray(part.messages)) return part;
  if (!strippedParts.has(part)) {
    const messages = shareList(part.messages, subagentMessagesOf(part).map(withoutOpenRequests));
    strippedParts.set(part, messages === part.messages ? part : { ...part, messages });
  }
  return strippedParts.get(part)!;
}

/** The message without its open requests, at any depth. */
export function withoutOpenRequests(message: ChatMessage): ChatMessage {
  const own = partsOf(message);
  if (!own.length) return message;
  if (!strippedMessages.has(message)) {
    const parts = shareList(own, own.filter((part) => !isOpenRequest(part)).map(stripPart));
    strippedMessages.set(message, parts === own ? message : { ...message, parts });
  }
  return strippedMessages.get(message)!;
}
