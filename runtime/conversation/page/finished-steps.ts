// What a retry keeps of a turn, so that a tool does not run again and the reader is not asked again.

import type { ChatMessage } from '../../model/message.js';
import { isApproved } from '../endings.js';
import type { KeptFacts, ThreadFacts } from '../kept.js';
import { isApproval } from '../responses.js';

/** The turn's last call that the reader approved, that may have run, or that the browser ran or answered. */
export function lastActedCall<Native>(replies: readonly ChatMessage[], facts: ThreadFacts<Native>) {
  const calls = replies.flatMap(({ id: messageId, parts }) => {
    const { unknown = [], handledCalls = [] } = facts.get(messageId) ?? {};
    const mayHaveRun = unknown.flatMap((sent) =>
      sent.request.type === 'tool' && (isApproval(sent) || sent.alreadyDecided) ? sent.request.toolCallId : [],
    );
    const acted = new Set([...mayHaveRun, ...handledCalls]);
    return parts.flatMap((part) => {
      // The question of a browser tool has its call's ID.
      const toolCallId = part.type === 'tool' ? part.toolCallId : part.type === 'input-request' && part.id;
      return toolCallId && (acted.has(toolCallId) || isApproved(part)) ? { messageId, toolCallId } : [];
    });
  });
  return calls.at(-1);
}

/** A kept message's facts, without its ending, its versions and its open requests. */
export function settledFacts<Native>(known: KeptFacts<Native> = {}): KeptFacts<Native> {
  const { approvals = [], parts = [], questions, unknown, handledCalls } = known;
  return {
    approvals: new Map([...approvals].filter(([, { state }]) => state !== 'pending')),
    parts: parts.filter((part) => part.type !== 'input-request' || part.state !== 'pending'),
    questions: questions?.filter(({ state }) => state !== 'pending'),
    unknown,
    handledCalls,
  };
}
