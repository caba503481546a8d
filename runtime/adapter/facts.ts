import type { MessageStatus } from '../model/message.js';
import type { ChatPart, ToolApproval } from '../model/parts.js';

/** What is known about a message although the SDK's record of it does not say so. */
export interface MessageFacts {
  /** Overrides the native status, as for a reply that was stopped or cut off. */
  readonly status?: MessageStatus;
  /** By tool call ID: a request that is reported beside the call, or a decision that the backend forgets. */
  readonly approvals?: ReadonlyMap<string, ToolApproval>;
  /** Drawn after the native parts, as for a question that is reported beside the message. */
  readonly parts?: readonly ChatPart[];
}

/** By message ID. Immutable: a projection redoes only the messages whose facts have a new reference. */
export type Facts = ReadonlyMap<string, MessageFacts>;

export const NO_FACTS: Facts = new Map();

export function withFacts(facts: Facts, messageId: string, more: MessageFacts): Facts {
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
