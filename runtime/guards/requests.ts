import { deepEqual, isRecord } from '../equal.js';
import { refuse, settledError } from '../error.js';
import type { CallPath, InputAnswer, RequestReference, ToolApprovalDecision } from '../model/commands.js';
import type { ChatMessage } from '../model/message.js';
import type { InputRequestPart, ResponseStage, ToolPart } from '../model/parts.js';
import {
  awaitsApproval,
  awaitsReader,
  findMessage,
  findRequest,
  partsOf,
  transcriptAt,
  unconfirmedOf,
} from '../transcript.js';
import type { StillPending } from './locks.js';

/** The lock that a checked command must take. */
export interface Claim {
  readonly key: string;
  readonly stillPending?: StillPending;
}

export function isRevision(value: unknown): boolean {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

/** IDs may repeat between sub-agents, so a lock's key has the calls that lead to its request. */
function keyOf(path: CallPath | undefined, ...ids: unknown[]): string {
  if (path !== undefined && !Array.isArray(path)) refuse('invalid', 'Give path as a list, or leave it out.');
  return JSON.stringify([(path as CallPath | undefined)?.map((step) => step?.toolCallId) ?? [], ...ids]);
}

/** The calls of a message that a decision can mean. There are several only if the model has repeated its IDs. */
function callsNamedBy(
  message: ChatMessage | undefined,
  { toolCallId, approvalId, seen }: ToolApprovalDecision,
): ToolPart[] {
  return partsOf(message).filter(
    (part): part is ToolPart =>
      part?.type === 'tool' &&
      part.toolCallId === toolCallId &&
      part.approval?.id === approvalId &&
      (!seen || (seen.toolName === part.toolName && deepEqual(seen.input, part.input))),
  );
}

function holderOf(messages: readonly ChatMessage[], { messageId, path }: ToolApprovalDecision) {
  return findMessage(transcriptAt(messages, path), messageId);
}

/** The one call that waits for this decision. A decision that could mean two means none. */
export function findDecided(messages: readonly ChatMessage[], decision: ToolApprovalDecision): ToolPart | undefined {
  const waiting = callsNamedBy(holderOf(messages, decision), decision).filter(awaitsApproval);
  return waiting.length === 1 ? waiting[0] : undefined;
}

export function claimDecision(messages: readonly ChatMessage[], decision: ToolApprovalDecision): Claim {
  if (typeof decision?.approved !== 'boolean' || !decision.approvalId) {
    refuse('invalid', 'Give a decision an approvalId, and set approved to true or false.');
  }
  const { toolCallId, approvalId, approved, choiceId, input, path } = decision;
  const key = keyOf(path, toolCallId, approvalId);
  const tool = findDecided(messages, decision);
  const approval = (tool ?? callsNamedBy(holderOf(messages, decision), decision)[0])?.approval;
  if (approval?.automatic) refuse('invalid', 'Policy decides this approval. Wait for its outcome.');
  if (
    approval &&
    choiceId !== undefined &&
    !approval.choices?.some((choice) => choice.id === choiceId && (choice.approved ?? true) === approved)
  ) {
    refuse('invalid', 'Use one of the choices that this approval offers.');
  }
  if (!tool) throw settledError();
  const editable = approved && approval!.editable;
  if (
    input !== undefined &&
    !(editable && isRecord(input) && Object.keys(input).every((name) => editable.includes(name)))
  ) {
    refuse('invalid', 'Give input only to approve, and only for editable arguments.');
  }
  const stillPending: StillPending = (list) => {
    // The owner may give the message another ID while the decision is on its way.
    const message =
      holderOf(list, decision) ?? transcriptAt(list, path).findLast((other) => callsNamedBy(other, decision).length);
    return callsNamedBy(message, decision).some(awaitsApproval);
  };
  return { key, stillPending };
}

/** The newest question with this ID. An older one has been asked again. */
export function findQuestion(thread: readonly ChatMessage[], requestId: string, path?: CallPath) {
  const messages = transcriptAt(thread, path);
  for (let index = messages.length; index--;) {
    const request = partsOf(messages[index]).findLast(
      (part): part is InputRequestPart => part?.type === 'input-request' && part.requestId === requestId,
    );
    if (request) return { messageId: messages[index]!.id, request };
  }
  return undefined;
}

export function claimAnswer(messages: readonly ChatMessage[], answer: InputAnswer): Claim {
  if (!isRevision(answer?.revision) || !answer.values)
    refuse('invalid', "Give an answer values and the request's revision.");
  const { requestId, revision, path } = answer;
  const key = keyOf(path, requestId, revision);
  const stillPending: StillPending = (list) => {
    const request = findQuestion(list, requestId, path)?.request;
    return !!request && awaitsReader(request) && request.revision === revision;
  };
  if (!stillPending(messages)) throw settledError();
  return { key, stillPending };
}

/** For a command on a decision or an answer that has come exactly as far as `stage`. */
export function claimUnconfirmed(
  messages: readonly ChatMessage[],
  request: RequestReference,
  stage: ResponseStage,
): Claim {
  const key = keyOf(request?.path, stage, request?.toolCallId, request?.requestId);
  const part = findRequest(messages, request);
  if (!part || unconfirmedOf(part)?.stage !== stage)
    refuse('stale', `This response is not ${stage}. Use the latest snapshot.`);
  return { key };
}
