import { isRecord } from '../../../runtime/equal.js';
import type { InputAnswer, ToolApprovalDecision } from '../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { partsOf } from '../../../runtime/transcript.js';

type Parts = readonly ChatPart[];

function keyOf(part: ChatPart): string | undefined {
  if (part.type === 'tool') return part.toolCallId;
  return part.type === 'input-request' ? part.requestId : part.id;
}

function upsert(parts: Parts, part: ChatPart): Parts {
  const key = keyOf(part);
  const index = key === undefined ? -1 : parts.findLastIndex((old) => old?.type === part.type && keyOf(old) === key);
  if (index < 0) return [...parts, { ...part }];
  // A result need not repeat the call's input or its approval.
  return parts.with(index, part.type === 'tool' ? { ...parts[index], ...part } : { ...part });
}

/** Applies what a run yielded. Its strings never join a text among the `inherited` parts of an earlier run. */
export function addYield(parts: Parts, value: string | ChatPart, inherited: number): Parts {
  if (typeof value === 'string') {
    const last = parts.length > inherited ? parts.at(-1) : undefined;
    return last?.type === 'text'
      ? parts.with(-1, { ...last, text: last.text + value })
      : [...parts, { type: 'text', text: value }];
  }
  if (!isRecord(value) || typeof value.type !== 'string') {
    throw new TypeError('A run must yield strings or parts. To read a response, use `yield* readText(response)`.');
  }
  return upsert(parts, value);
}

export function withDecision(
  part: ChatPart,
  { toolCallId, approvalId, approved, reason }: ToolApprovalDecision,
): ChatPart {
  if (part.type !== 'tool' || part.toolCallId !== toolCallId || part.approval?.id !== approvalId) return part;
  const approval = { ...part.approval, ...(reason && { reason }) };
  return approved
    ? { ...part, approval: { ...approval, state: 'approved' } }
    : { ...part, state: 'cancelled', approval: { ...approval, state: 'denied' } };
}

export function withAnswer(part: ChatPart, { requestId, revision, values }: InputAnswer): ChatPart {
  const asked = part.type === 'input-request' && part.requestId === requestId && part.revision === revision;
  return asked ? { ...part, state: 'answered', values } : part;
}

export function textOf(message: ChatMessage | undefined): string {
  return partsOf(message)
    .map((part) => (part?.type === 'text' ? part.text : ''))
    .join('');
}
