import { addUsage } from '../../../runtime/adapter/usage.js';
import { isRecord, shallowEqual } from '../../../runtime/equal.js';
import type { ChatMessage, TokenUsage } from '../../../runtime/model/message.js';
import type { ChatRuntimeSnapshot } from '../../../runtime/model/snapshot.js';

/** Leaves out whatever is not a count. */
export function countsIn(usage: unknown): TokenUsage {
  const entries = isRecord(usage) ? Object.entries(usage) : [];
  return Object.fromEntries(entries.filter(([, count]) => Number.isFinite(count) && (count as number) >= 0));
}

/** The tokens of all the messages. Only the latest report tells how full the context is, and for which model. */
function usageOfThread(messages: readonly ChatMessage[]): TokenUsage | undefined {
  const reports = messages.flatMap((message) => (message?.usage ? countsIn(message.usage) : []));
  const { contextTokens, contextWindow } = reports.at(-1) ?? {};
  return reports.length
    ? { ...reports.reduce<TokenUsage | undefined>(addUsage, undefined), contextTokens, contextWindow }
    : undefined;
}

/** Makes a selector of the thread's usage that does not add it up again for each token of the last message. */
export function createUsageSelector(): (snapshot: ChatRuntimeSnapshot) => TokenUsage | undefined {
  let seen: object | undefined;
  let usage: TokenUsage | undefined;
  return ({ identity, messages, controller }) => {
    const last = messages.at(-1);
    const now = {
      identity,
      controller,
      length: messages.length,
      previous: messages.at(-2),
      usage: last?.usage,
      content: last?.status === 'streaming' ? last.id : messages,
    };
    if (!shallowEqual(seen, now)) usage = usageOfThread(messages);
    seen = now;
    return usage;
  };
}
