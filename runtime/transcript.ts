import type { CallPath, RequestReference } from './model/commands.js';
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

/** The transcript of the sub-agent that this part started, if it is such a call. */
export function subagentMessagesOf(part: ChatPart): readonly ChatMessage[] {
  return part?.type === 'tool' && Array.isArray(part.messages) ? (part.messages as readonly ChatMessage[]) : [];
}

/** Each message, followed by those of its sub-agents at any depth. */
export function withSubagentMessages(messages: readonly ChatMessage[]): ChatMessage[] {
  return messages.flatMap((message) => [
    message,
    ...withSubagentMessages(partsOf(message).flatMap(subagentMessagesOf)),
  ]);
}

/** The sub-agent's transcript that `path` leads to. Without a path, that is the thread itself. */
export function transcriptAt(messages: readonly ChatMessage[], path: CallPath | undefined): readonly ChatMessage[] {
  for (const step of path ?? []) {
    messages = partsOf(findMessage(messages, step?.messageId)).flatMap((part) =>
      (part as ToolPart)?.toolCallId === step.toolCallId ? subagentMessagesOf(part) : [],
    );
  }
  return messages;
}

/** Where a part is. A decision names its `messageId` and `path`, and an answer its `path`. */
export interface PartPlace {
  readonly messageId: string;
  readonly path?: CallPath;
  /** The sub-agent whose part it is. */
  readonly agent?: string;
}

export interface FoundPart<Part = ChatPart> extends PartPlace {
  readonly part: Part;
}

/** The parts that pass a test, in transcript order, with those of sub-agents at any depth. */
export function findParts<Part extends ChatPart = ChatPart>(
  messages: readonly ChatMessage[],
  matches: ((part: ChatPart) => part is Part) | ((part: ChatPart) => unknown),
): FoundPart<Part>[] {
  const found: FoundPart<Part>[] = [];
  function search(transcript: readonly ChatMessage[], within?: Required<Omit<PartPlace, 'messageId'>>): void {
    for (const message of transcript) {
      for (const part of partsOf(message)) {
        const messageId = message.id;
        if (matches(part)) found.push({ part: part as Part, messageId, ...within });
        if (part?.type !== 'tool' || !part.messages) continue;
        const path = [...(within?.path ?? []), { messageId, toolCallId: part.toolCallId }];
        search(subagentMessagesOf(part), { path, agent: part.agent || part.toolName });
      }
    }
  }
  search(messages);
  return found;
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
  const message = findMessage(transcriptAt(messages, request?.path), request?.messageId);
  return partsOf(message).findLast((part): part is RequestPart =>
    part?.type === 'tool'
      ? part.approval?.id === request.requestId && part.toolCallId === (request.toolCallId ?? part.toolCallId)
      : part?.type === 'input-request' && part.requestId === request.requestId,
  );
}
