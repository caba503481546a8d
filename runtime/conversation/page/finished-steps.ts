// What a retry keeps of a turn, so that a tool does not run again and the reader is not asked again.

import type { ChatMessage } from '../../model/message.js';
import { findParts, partsOf } from '../../transcript.js';
import { isApproved } from '../endings.js';
import type { KeptFacts, ThreadFacts } from '../kept.js';
import { isApproval } from '../responses.js';

/**
 * The turn's last call that the reader approved, that may have run, or that the browser ran or answered. For such a call
 * of a sub-agent's, it is the turn's own call that led to it.
 */
export function lastActedCall<Native>(replies: readonly ChatMessage[], facts: ThreadFacts<Native>) {
  const calls = findParts(replies, () => true).flatMap(({ part, messageId, path }) => {
    // The question of a browser tool has its call's ID.
    const toolCallId = part.type === 'tool' ? part.toolCallId : part.type === 'input-request' && part.id;
    if (!toolCallId) return [];
    const { unknown = [], handledCalls = [] } = facts.get(messageId) ?? {};
    const mayHaveRun = unknown.some(
      (sent) =>
        sent.request.type === 'tool' &&
        sent.request.toolCallId === toolCallId &&
        (isApproval(sent) || sent.alreadyDecided),
    );
    const wasActedOn = mayHaveRun || handledCalls.includes(toolCallId) || isApproved(part);
    return wasActedOn ? (path?.[0] ?? { messageId, toolCallId }) : [];
  });
  return calls.at(-1);
}

/**
 * The facts of a message that has been cut down to `kept`, without its ending, its versions and its open requests. The
 * decisions on the calls that were cut go too, because the next call may have the same ID.
 */
export function settledFacts<Native>(known: KeptFacts<Native> = {}, kept?: ChatMessage): KeptFacts<Native> {
  const { approvals = [], parts = [], questions, unknown, handledCalls } = known;
  const isKept = (id: string) => partsOf(kept).some((part) => part.type === 'tool' && part.toolCallId === id);
  return {
    approvals: new Map([...approvals].filter(([id, { state }]) => state !== 'pending' && isKept(id))),
    parts: parts.filter((part) => part.type !== 'input-request' || part.state !== 'pending'),
    questions: questions?.filter(({ state }) => state !== 'pending'),
    unknown: unknown?.filter(({ request }) => request.type !== 'tool' || isKept(request.toolCallId)),
    handledCalls,
  };
}
