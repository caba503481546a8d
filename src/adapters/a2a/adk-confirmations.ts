// An ADK tool that needs confirming pauses its task with a call of `adk_request_confirmation`, which holds the real
// call. The decision is the response to that function.

import { Part, type Message } from '@a2a-js/sdk';
import type { PartDraft } from '../../../runtime/adapter/draft.js';
import { isRecord } from '../../../runtime/equal.js';
import type { ToolPart } from '../../../runtime/model/parts.js';
import { isAsking, type A2aReply } from './reducer.js';

const NAME = 'adk_request_confirmation';
/** ADK's own hint tells a developer how to respond. */
const STOCK_HINT = /^Please approve or reject the tool call/;

function confirmationDataIn(part: Part, type: 'function_call' | 'function_response') {
  const data: unknown = part?.metadata?.adk_type === type && part.content?.$case === 'data' && part.content.value;
  return isRecord(data) && data.name === NAME ? data : undefined;
}

export function decisionPart(id: string, confirmed: boolean): Part {
  return Part.fromJSON({
    data: { id, name: NAME, response: { confirmed } },
    metadata: { adk_type: 'function_response' },
  });
}

export const isDecision = (part: Part) => !!confirmationDataIn(part, 'function_response');

function decisionIn(answer: Message | undefined, id: string): 'approved' | 'denied' | undefined {
  const { response } =
    answer?.parts.map((part) => confirmationDataIn(part, 'function_response')).find((data) => data?.id === id) ?? {};
  if (!isRecord(response) || typeof response.confirmed !== 'boolean') return undefined;
  return response.confirmed ? 'approved' : 'denied';
}

function callToConfirm(part: Part, reply: A2aReply): ToolPart | undefined {
  const { id, args } = confirmationDataIn(part, 'function_call') ?? {};
  const { originalFunctionCall: original, toolConfirmation } = isRecord(args) ? args : ({} as Record<string, unknown>);
  if (typeof id !== 'string' || !isRecord(original) || typeof original.name !== 'string') return undefined;
  const toolCallId = typeof original.id === 'string' ? original.id : id;
  const call = { type: 'tool', id, toolCallId, toolName: original.name, input: original.args } as const;
  const state = decisionIn(reply.answer, id) ?? (isAsking(reply) ? 'pending' : undefined);
  if (!state) return { ...call, state: 'input' };
  const hint = isRecord(toolConfirmation) && toolConfirmation.hint;
  const description = typeof hint === 'string' && hint && !STOCK_HINT.test(hint) ? hint : undefined;
  return { ...call, state: 'input', approval: { id, state, description, takesReason: false } };
}

/** The calls that a reply has asked the reader to confirm. */
export function callsToConfirm(reply: A2aReply): ToolPart[] {
  const calls = reply.items.flatMap(({ parts }) => parts?.flatMap((part) => callToConfirm(part, reply) ?? []) ?? []);
  return [...new Map(calls.map((call) => [call.id, call])).values()];
}

/** Shows each such call once. ADK has reported it before, with a result that only says that it needs confirming. */
export function withCallsToConfirm(parts: readonly PartDraft[], calls: readonly ToolPart[]): readonly PartDraft[] {
  if (!calls.length) return parts;
  const ids = new Set(calls.flatMap(({ id, toolCallId }) => [id, toolCallId]));
  return [...parts.filter((part) => !('toolCallId' in part && ids.has(part.toolCallId))), ...calls];
}
