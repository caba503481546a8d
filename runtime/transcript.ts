import type { RequestReference } from './model/commands.js';
import type { ChatMessage } from './model/message.js';
import type { ChatPart, InputRequestPart, ToolPart, UnconfirmedAnswer, UnconfirmedDecision } from './model/parts.js';

/** A part that can wait for the reader. */
export type RequestPart = ToolPart | InputRequestPart;

// Hosts publish plain data that no compiler has checked, so these lookups step over holes in it.

export function findMessage(messages: readonly ChatMessage[], id: string | undefined): ChatMessage | undefined {
  return messages.findLast((message) => message?.id === id);
}

/** The only message that retry target `latest` accepts. */
export function latestMessage(messages: readonly ChatMessage[]): ChatMessage | undefined {
  return messages.findLast((message) => message?.actor !== 'system');
}

export function partsOf(message: ChatMessage | undefined): readonly ChatPart[] {
  return Array.isArray(message?.parts) ? (message.parts as readonly ChatPart[]) : [];
}

/** A message's texts, joined. */
export function textOf(message: ChatMessage | undefined): string {
  return partsOf(message)
    .map((part) => (part?.type === 'text' ? part.text : ''))
    .join('');
}

/** Whether the call waits for a decision, from a person or from policy. */
export function awaitsApproval(tool: ToolPart): boolean {
  return tool.state === 'approval' && tool.approval?.state === 'pending' && !tool.approval.unconfirmed;
}

/** Whether a person is asked to decide or to answer this part. */
export function awaitsReader(part: ChatPart): boolean {
  if (part?.type === 'tool') return awaitsApproval(part) && !part.approval!.automatic;
  return part?.type === 'input-request' && part.state === 'pending' && !part.unconfirmed;
}

/** The reader's response to this part, while the backend has not confirmed it. */
export function unconfirmedOf(part: ChatPart): UnconfirmedDecision | UnconfirmedAnswer | undefined {
  if (part?.type === 'tool') return part.approval?.unconfirmed;
  return part?.type === 'input-request' ? part.unconfirmed : undefined;
}

export function findRequest(messages: readonly ChatMessage[], request: RequestReference): RequestPart | undefined {
  return partsOf(findMessage(messages, request?.messageId)).findLast((part): part is RequestPart =>
    part?.type === 'tool'
      ? part.approval?.id === request.requestId && part.toolCallId === (request.toolCallId ?? part.toolCallId)
      : part?.type === 'input-request' && part.requestId === request.requestId,
  );
}
