// TanStack AI keeps a sub-agent's messages in a part of its parent's reply.

import type { MessagePart, SubagentHandle, UIMessage } from '@tanstack/ai-client';

type Parts = readonly MessagePart[];

/** A sub-agent's message, which names its author as the protocol's own messages do. */
export type SubagentRecord = UIMessage & { readonly subagentRunId: string };

const records = new WeakMap<UIMessage, SubagentRecord>();

export function subagentsIn(parts: Parts): SubagentHandle[] {
  return Array.isArray(parts)
    ? (parts as Parts).flatMap((part) => (part?.type === 'subagent' && part.subagent ? part.subagent : []))
    : [];
}

/** Whether one of these parts is the call that started the sub-agent. One that a router picked has none, and answers in the reply itself. */
export function hasCallIn(parts: Parts, { parentToolCallId }: SubagentHandle): boolean {
  return parts.some((part) => part?.type === 'tool-call' && part.id === parentToolCallId);
}

export function recordsOf({ id, messages = [] }: SubagentHandle): SubagentRecord[] {
  return messages.map((message) => {
    if (!records.has(message)) records.set(message, { ...message, subagentRunId: id });
    return records.get(message)!;
  });
}

/** The messages that show inside this one's calls. */
export function subagentRecordsOf(message: UIMessage): UIMessage[] {
  return subagentsIn(message?.parts).flatMap((subagent) =>
    hasCallIn(message.parts, subagent) ? recordsOf(subagent) : (subagent.messages ?? []).flatMap(subagentRecordsOf),
  );
}
