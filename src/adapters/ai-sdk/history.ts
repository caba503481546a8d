// Pure changes to the SDK's messages, before a run.

import { MISSING_RESULT } from '../../../runtime/adapter/tools.js';
import type { PageHost, ReaderResponse } from '../../../runtime/conversation/driver.js';
import { wellFormedHistory } from '../../../runtime/conversation/history.js';
import { isRequestOf } from '../../../runtime/conversation/responses.js';
import type { ToolResult } from '../../../runtime/conversation/tools.js';
import { joinedMetadataField } from '../shared/mentions.js';
import { withoutThoughts } from '../shared/think-tags.js';
import type { Messages } from './binding.js';
import { draftTool, isStepMark, isTextPart, isToolPart } from './draft.js';
import { withoutClientFields } from './pydantic-ai.js';
import type { AiSdkMessage, AiSdkPart, AiSdkTextPart, AiSdkToolPart } from './types.js';

export type MissingResult = PageHost<AiSdkMessage, unknown, object>['missingResult'];

function changeCalls(message: AiSdkMessage, change: (call: AiSdkToolPart) => AiSdkToolPart): AiSdkMessage {
  if (!Array.isArray(message?.parts)) return message;
  const before: AiSdkMessage['parts'] = message.parts;
  const parts = before.map((part) => (isToolPart(part) ? change(part) : part));
  return parts.some((part, index) => part !== before[index]) ? { ...message, parts } : message;
}

/** Whether the call has its arguments, and nobody but the page can give it a result. */
export function awaitsOutput({ state, providerExecuted }: AiSdkToolPart): boolean {
  return state === 'input-available' && !providerExecuted;
}

/** `streamText` refuses a history in which a call has no result, and would run one that is approved again. */
function closeCall(call: AiSdkToolPart, messageId: string, missingResult: MissingResult): AiSdkToolPart {
  const undecided = call.state === 'approval-requested' && !call.providerExecuted;
  if (!undecided && call.state !== 'approval-responded' && !awaitsOutput(call)) return call;
  const errorText = missingResult(messageId, call.toolCallId, draftTool(call).approval);
  if (call.approval?.approved === false && errorText !== MISSING_RESULT.unknown)
    return { ...call, state: 'output-denied' };
  // The SDK lets an error carry only an approval that was granted.
  return { ...call, state: 'output-error', errorText, approval: call.approval?.approved ? call.approval : undefined };
}

export function withCallsClosed(messages: Messages, missingResult: MissingResult): Messages {
  return messages.map((message) => changeCalls(message, (call) => closeCall(call, message.id, missingResult)));
}

/** Whether this is the call that the reader responded to. */
export function isCallOf(response: ReaderResponse, call: AiSdkToolPart): boolean {
  if ('answer' in response) return call.toolCallId === response.answer.requestId && !call.approval;
  return !!call.approval && isRequestOf(response, draftTool(call));
}

function withResponse(call: AiSdkToolPart, response: ReaderResponse): AiSdkToolPart {
  if ('answer' in response) return { ...call, state: 'output-available', output: response.answer.values };
  if (call.state !== 'approval-requested' && call.state !== 'approval-responded') return call;
  const { approved, reason } = response.decision;
  return { ...call, state: 'approval-responded', approval: { ...call.approval!, approved, reason } };
}

/** Writes the records that `addToolApprovalResponse` and `addToolOutput` would. Those may start a run of their own, or not. */
export function withResponses(message: AiSdkMessage, responses: readonly ReaderResponse[]): AiSdkMessage {
  const own = responses.filter(({ messageId }) => messageId === message?.id);
  if (!own.length) return message;
  return changeCalls(message, (call) => {
    const response = own.find((given) => isCallOf(given, call));
    return response ? withResponse(call, response) : call;
  });
}

export function withToolResult(messages: Messages, { messageId, toolCallId, ...outcome }: ToolResult): Messages {
  const result =
    outcome.state === 'output'
      ? { state: 'output-available', output: outcome.output }
      : { state: 'output-error', errorText: outcome.error };
  const index = messages.findLastIndex((message) => message?.id === messageId);
  const give = (call: AiSdkToolPart) => (call.toolCallId === toolCallId ? { ...call, ...result } : call);
  return messages.map((message, at) => (at === index ? changeCalls(message, give) : message));
}

/** The reply that a run is about to continue, in which only the decided calls are left without a result. */
export function withUnansweredClosed(reply: AiSdkMessage, missingResult: MissingResult): AiSdkMessage {
  return changeCalls(reply, (call) => (awaitsOutput(call) ? closeCall(call, reply.id, missingResult) : call));
}

/** How many parts there are up to the end of the step that has the last such call. */
export function endOfStepWith({ parts }: AiSdkMessage, matches: (call: AiSdkToolPart) => unknown): number {
  const index = parts.findLastIndex((part) => isToolPart(part) && matches(part));
  if (index < 0) return 0;
  const nextStep = parts.findIndex((part, at) => at > index && part?.type === 'step-start');
  return nextStep < 0 ? parts.findLastIndex(isToolPart) + 1 : nextStep;
}

export function upToCall(replies: Messages, messageId: string, toolCallId: string): Messages {
  const index = replies.findLastIndex((reply) => reply?.id === messageId);
  const reply = replies[index]!;
  const end = endOfStepWith(reply, (call) => call.toolCallId === toolCallId);
  return [...replies.slice(0, index), { ...reply, parts: reply.parts.slice(0, end) }];
}

function sendablePart(part: AiSdkPart, { role }: AiSdkMessage): AiSdkPart | AiSdkTextPart | [] {
  if (isToolPart(part)) return part.state === 'input-streaming' ? [] : withoutClientFields(part);
  if (!isTextPart(part)) return withoutClientFields(part);
  const text = role === 'assistant' ? withoutThoughts(part.text) : part.text;
  return text ? { ...part, text } : [];
}

/** What a request sends. A last reply keeps its decisions, which that request carries out. */
export function historyOf(messages: Messages, missingResult: MissingResult): Messages {
  return wellFormedHistory([...withCallsClosed(messages.slice(0, -1), missingResult), ...messages.slice(-1)], {
    mend(message) {
      if (!Array.isArray(message?.parts)) return undefined;
      const parts = (message.parts as AiSdkMessage['parts']).flatMap((part) => sendablePart(part, message));
      const saysSomething = parts.some((part) => !isStepMark(part) && part?.type !== 'reasoning');
      return saysSomething ? { ...message, parts } : undefined;
    },
    join(earlier, later) {
      if (earlier.role !== 'user' || later.role !== 'user') return undefined;
      const [end, start] = [earlier.parts.at(-1)!, later.parts[0]!];
      const length = earlier.parts.filter(isTextPart).reduce((sum, { text }) => sum + text.length, 0);
      const withGap = (gap: number) => ({
        ...later,
        ...joinedMetadataField(earlier.metadata, later.metadata, length + gap),
      });
      if (!isTextPart(end) || !isTextPart(start)) return { ...withGap(0), parts: [...earlier.parts, ...later.parts] };
      const joined = { ...start, text: `${end.text}\n\n${start.text}` };
      return { ...withGap(2), parts: [...earlier.parts.slice(0, -1), joined, ...later.parts.slice(1)] };
    },
  });
}
