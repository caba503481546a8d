import type { ChatMessage, MessageStatus } from '../model/message.js';
import type { ChatPart, InputRequestPart, ToolApproval } from '../model/parts.js';

/** What is known about a message although the SDK's record of it does not say so. */
export interface MessageFacts {
  /** Overrides the native status, as for a reply that was stopped or cut off. */
  readonly status?: MessageStatus;
  /** How the reply ended. It also decides the status. */
  readonly ending?: ChatMessage['ending'];
  /** By tool call ID: a request that is reported beside the call, or a decision that the backend forgets. */
  readonly approvals?: ReadonlyMap<string, ToolApproval>;
  /** Drawn after the native parts, as for a question that is reported beside the message. */
  readonly parts?: readonly ChatPart[];
  /** Each is drawn in place of the call whose ID is its `id`. */
  readonly questions?: readonly InputRequestPart[];
  /** For an SDK whose record has no place for it. */
  readonly usage?: ChatMessage['usage'];
  /** For a message that the backend has taken without replying. */
  readonly delivery?: ChatMessage['delivery'];
  /** The message as the application appended it. The SDK's record holds only what a model can be sent. */
  readonly outside?: ChatMessage;
  /** Messages that show after this one, for a backend that has no place for them. */
  readonly followedBy?: readonly ChatMessage[];
}

/** By message ID. Immutable: a projection redoes only the messages whose facts have a new reference. */
export type Facts = ReadonlyMap<string, MessageFacts>;

export const NO_FACTS: Facts = new Map();

const EMPTY_REPLY = 'reply-to:';

/**
 * The ID of the reply to a message, for a run that wrote none. Facts under this ID, such as an ending or a question,
 * show in an otherwise empty message. An empty `promptId` stands for the start of the thread.
 */
export function emptyReplyId(promptId: string): string {
  return EMPTY_REPLY + promptId;
}

export function isEmptyReplyId(messageId: string): boolean {
  return messageId.startsWith(EMPTY_REPLY);
}

export function withFacts<Known extends MessageFacts = MessageFacts>(
  facts: ReadonlyMap<string, Known>,
  messageId: string,
  more: NoInfer<Known>,
): ReadonlyMap<string, Known> {
  return new Map(facts).set(messageId, { ...facts.get(messageId), ...more });
}

/** Records an approval, or with `undefined` withdraws it. */
export function withApproval(
  facts: Facts,
  messageId: string,
  toolCallId: string,
  approval: ToolApproval | undefined,
): Facts {
  const approvals = new Map(facts.get(messageId)?.approvals);
  if (approval) approvals.set(toolCallId, approval);
  else approvals.delete(toolCallId);
  return withFacts(facts, messageId, { approvals });
}

/** Adds a part after a message's own, or replaces the one that was added with the same ID. */
export function withPart(facts: Facts, messageId: string, part: ChatPart & { readonly id: string }): Facts {
  const parts = facts.get(messageId)?.parts ?? [];
  const index = parts.findIndex(({ id }) => id === part.id);
  return withFacts(facts, messageId, { parts: index < 0 ? [...parts, part] : parts.with(index, part) });
}
