import { deepEqual } from '../equal.js';
import { refuse, settledError } from '../error.js';
import type { InputAnswer, RequestReference, ToolApprovalDecision } from '../model/commands.js';
import type { ChatMessage } from '../model/message.js';
import type { ResponseStage, ToolPart } from '../model/parts.js';
import { awaitsApproval, awaitsReader, findMessage, findRequest, partsOf, unconfirmedOf } from '../transcript.js';
import type { StillPending } from './locks.js';

/** The lock that a checked command must take. */
export interface Claim {
  readonly key: string;
  readonly stillPending?: StillPending;
}

export function isRevision(value: unknown): boolean {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function claimPending(key: unknown[], stillPending: StillPending, messages: readonly ChatMessage[]): Claim {
  if (!stillPending(messages)) throw settledError();
  return { key: JSON.stringify(key), stillPending };
}

export function claimDecision(messages: readonly ChatMessage[], decision: ToolApprovalDecision): Claim {
  if (typeof decision?.approved !== 'boolean' || !decision.approvalId) {
    refuse('invalid', 'Give a decision an approvalId, and set approved to true or false.');
  }
  const { messageId, toolCallId, approvalId, approved, choiceId, seen } = decision;
  const findIn = (message: ChatMessage | undefined) =>
    partsOf(message).find(
      (part): part is ToolPart =>
        part?.type === 'tool' && part.toolCallId === toolCallId && part.approval?.id === approvalId,
    );
  const tool = findIn(findMessage(messages, messageId));
  const approval = tool?.approval;
  if (approval?.automatic) refuse('invalid', 'Policy decides this approval. Wait for its outcome.');
  if (
    approval &&
    choiceId !== undefined &&
    !approval.choices?.some((choice) => choice.id === choiceId && (choice.approved ?? true) === approved)
  ) {
    refuse('invalid', 'Use one of the choices that this approval offers.');
  }
  const stillPending: StillPending = (list) => {
    // The owner may give the message another ID while the decision is on its way.
    const current = findIn(findMessage(list, messageId) ?? list.findLast(findIn));
    return !!current && awaitsApproval(current);
  };
  if (!tool) throw settledError();
  if (seen && !(seen.toolName === tool.toolName && deepEqual(seen.input, tool.input))) {
    refuse('stale', 'The call has changed since it was shown. Ask the reader again.');
  }
  return claimPending([toolCallId, approvalId], stillPending, messages);
}

export function claimAnswer(messages: readonly ChatMessage[], answer: InputAnswer): Claim {
  if (!isRevision(answer?.revision) || !answer.values)
    refuse('invalid', "Give an answer values and the request's revision.");
  const { requestId, revision } = answer;
  const stillPending: StillPending = (list) => {
    // Only the newest part with this ID counts: an older one has been asked again.
    for (let index = list.length; index--;) {
      const part = partsOf(list[index]).findLast(
        (part) => part?.type === 'input-request' && part.requestId === requestId,
      );
      if (part?.type === 'input-request') return awaitsReader(part) && part.revision === revision;
    }
    return false;
  };
  return claimPending([requestId, revision], stillPending, messages);
}

/** For a command on a decision or an answer that has come exactly as far as `stage`. */
export function claimUnconfirmed(
  messages: readonly ChatMessage[],
  request: RequestReference,
  stage: ResponseStage,
): Claim {
  const part = findRequest(messages, request);
  if (!part || unconfirmedOf(part)?.stage !== stage)
    refuse('stale', `This response is not ${stage}. Use the latest snapshot.`);
  return { key: JSON.stringify([stage, request.toolCallId, request.requestId]) };
}
