import type { ChatMessage } from '../model/message.js';
import type { ActivityPart, ChatPart, DataPart, InputRequestPart, ReasoningPart, ToolPart } from '../model/parts.js';
import type { Facts } from './facts.js';

/** A result that a protocol reports apart from its call. It is merged into the nearest earlier call with its ID. */
export interface ToolResultDraft {
  readonly type: 'tool-result';
  readonly toolCallId: string;
  readonly state: 'output' | 'error' | 'cancelled';
  readonly output?: unknown;
  readonly error?: string;
}

/** A sub-agent's records, of the same kind as the thread's. They become the call's `messages`, by the same rules. */
export interface SubagentDraft<Native = unknown> {
  readonly natives: readonly Native[];
  readonly name?: string;
  /** What is known about these records, by their IDs. */
  readonly facts?: Facts;
  /** The backend has no way to pass a response to this sub-agent, so its requests show as cancelled. */
  readonly takesNoResponses?: boolean;
}

export interface ToolDraft extends ToolPart {
  readonly subagent?: SubagentDraft;
}

export type PartDraft = ChatPart | ToolDraft | ToolResultDraft;

/** A native message in canonical words, before the rules that every adapter shares. */
export interface MessageDraft extends Omit<ChatMessage, 'parts'> {
  readonly parts: readonly PartDraft[];
  /** The record stops short of its end, so with no run and no known ending it reads as disconnected, not complete. */
  readonly unfinished?: boolean;
}

/** Progress that the application reports itself. It is drawn at the start of its message. */
export interface ActivityEvent extends Omit<ActivityPart, 'type'> {
  readonly id: string;
  readonly messageId: string;
}

/** How an application shapes any adapter's messages. `message` is always the SDK's own record. */
export interface ProjectionOptions<Native = unknown> {
  /** Replaces a data part. `undefined` keeps it and `null` drops it. */
  readonly mapData?: (part: DataPart, message: Native) => ChatPart | readonly ChatPart[] | null | undefined;
  /** Turns a tool call or a data part into a question. `undefined` keeps the part. */
  readonly mapInputRequest?: (part: ToolPart | DataPart, message: Native) => InputRequestPart | undefined;
  readonly mapAuthor?: (message: Native) => ChatMessage['author'];
  readonly mapDelivery?: (message: Native) => ChatMessage['delivery'];
  /** Reasoning is dropped unless this returns `summary`. */
  readonly classifyReasoning?: (part: ReasoningPart, message: Native) => 'summary' | 'private' | undefined;
  readonly activityEvents?: readonly ActivityEvent[];
}
