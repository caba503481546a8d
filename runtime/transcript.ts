import type { ChatMessage } from './model/message.js';
import type { ChatPart, ToolPart } from './model/parts.js';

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

/** Whether the call waits for a decision, from a person or from policy. */
export function awaitsApproval(tool: ToolPart): boolean {
  return tool.state === 'approval' && tool.approval?.state === 'pending';
}

/** Whether a person is asked to decide or to answer this part. */
export function awaitsReader(part: ChatPart): boolean {
  if (part?.type === 'tool') return awaitsApproval(part) && !part.approval!.automatic;
  return part?.type === 'input-request' && part.state === 'pending';
}
