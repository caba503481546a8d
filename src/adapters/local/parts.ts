// How what a run yields, and what the reader responds, is written into a reply's parts.

import { hasResult } from '../../../runtime/adapter/tools.js';
import type { ReaderResponse } from '../../../runtime/conversation/driver.js';
import { freeId } from '../../../runtime/conversation/ids.js';
import { decidedApproval, editedInputOf, isRequestOf } from '../../../runtime/conversation/responses.js';
import type { ToolOutcome } from '../../../runtime/conversation/tools.js';
import { deepEqual, isRecord } from '../../../runtime/equal.js';
import type { ChatPart, InputRequestPart, ToolPart } from '../../../runtime/model/parts.js';
import type { PrivatePart } from './types.js';

type Parts = readonly ChatPart[];

const BEFORE_RUNNING: readonly unknown[] = ['input-streaming', 'input', 'approval'];

export function isPrivate(part: ChatPart | PrivatePart): part is PrivatePart {
  return part?.type === 'private';
}

/** Whether `next` is another call under the same ID, and not news of the `earlier` one. */
function isAnotherCall(earlier: ToolPart, next: ToolPart): boolean {
  const differs =
    (next.toolName !== undefined && next.toolName !== earlier.toolName) ||
    (next.input !== undefined && !deepEqual(next.input, earlier.input));
  if (hasResult(earlier) || earlier.state === 'cancelled') return differs || BEFORE_RUNNING.includes(next.state);
  if (earlier.state === 'input' && next.state === 'input') return differs;
  if (!earlier.approval) return next.state === 'input-streaming' && earlier.state !== 'input-streaming';
  return differs || (earlier.approval.state !== 'pending' && next.approval?.state === 'pending');
}

function indexOfCall(parts: Parts, toolCallId: string): number {
  return parts.findLastIndex((part) => part?.type === 'tool' && part.toolCallId === toolCallId);
}

function withQuestion(parts: Parts, question: InputRequestPart): Parts {
  const index = parts.findLastIndex((part) => part?.type === 'input-request' && part.requestId === question.requestId);
  const asksAgain = question.state === 'pending' && (parts[index] as InputRequestPart | undefined)?.state !== 'pending';
  return index < 0 || asksAgain ? [...parts, { ...question }] : parts.with(index, { ...question });
}

function withPart(parts: Parts, part: ChatPart): Parts {
  const index =
    part.id === undefined ? -1 : parts.findLastIndex((old) => old?.type === part.type && old.id === part.id);
  return index < 0 ? [...parts, { ...part }] : parts.with(index, { ...part });
}

/** Makes the function that applies one run's yields. Its strings never join a text among the `inherited` parts of an earlier run. */
export function createPartWriter(inherited: number): (parts: Parts, value: string | ChatPart) => Parts {
  /** The ID under which the newest call with each repeated ID was added. */
  const renamed = new Map<string, string>();

  function withCall(parts: Parts, call: ToolPart): Parts {
    const index = indexOfCall(parts, renamed.get(call.toolCallId) ?? call.toolCallId);
    const earlier = parts[index] as ToolPart | undefined;
    // A result need not repeat the call's input or its approval.
    if (earlier && !isAnotherCall(earlier, call))
      return parts.with(index, { ...earlier, ...call, toolCallId: earlier.toolCallId });
    const toolCallId = earlier ? freeId(call.toolCallId, (id) => indexOfCall(parts, id) >= 0) : call.toolCallId;
    renamed.set(call.toolCallId, toolCallId);
    return [...parts, { ...call, toolCallId }];
  }

  return (parts, value) => {
    if (typeof value === 'string') {
      const last = parts.length > inherited ? parts.at(-1) : undefined;
      return last?.type === 'text'
        ? parts.with(-1, { ...last, text: last.text + value })
        : [...parts, { type: 'text', text: value }];
    }
    if (!isRecord(value) || typeof value.type !== 'string') {
      throw new TypeError('A run must yield strings or parts. To read a response, use `yield* readText(response)`.');
    }
    if (value.type === 'tool') return withCall(parts, value);
    return value.type === 'input-request' ? withQuestion(parts, value) : withPart(parts, value);
  };
}

export function withToolResult(parts: Parts, toolCallId: string, outcome: ToolOutcome): Parts {
  const index = indexOfCall(parts, toolCallId);
  return index < 0 ? parts : parts.with(index, { ...(parts[index] as ToolPart), ...outcome });
}

export function withResponse(part: ChatPart, response: ReaderResponse): ChatPart {
  if (!isRecord(part) || !isRequestOf(response, part)) return part;
  if ('answer' in response) return { ...(part as InputRequestPart), state: 'answered', values: response.answer.values };
  const { request, decision } = response;
  return {
    ...(part as ToolPart),
    ...(decision.input && { input: editedInputOf(response) }),
    ...(!decision.approved && { state: 'cancelled' }),
    approval: decidedApproval(request.approval!, decision),
  };
}
