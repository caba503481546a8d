// What is done to a run's events before a client sees them.

import { addUsage, usageOf } from '../../../../runtime/adapter/usage.js';
import { mergeDeltas } from '../../../../runtime/conversation/bursts.js';
import type { RunOutcome } from '../../../../runtime/conversation/driver.js';
import { freeId } from '../../../../runtime/conversation/ids.js';
import { deepEqual } from '../../../../runtime/equal.js';
import type { TokenUsage } from '../../../../runtime/model/message.js';
import { endingOfFinishReason, failureOfFinishReason } from '../finish-reasons.js';
import { recordAt } from './content.js';
import { repliesIn, upToLastPrompt, type NativeMessage } from './dialect.js';

/** The fields of an AG-UI event that Ghost reads. A server may put anything in them. */
export interface WireEvent {
  readonly type: string;
  readonly delta?: unknown;
  readonly messageId?: string;
  readonly parentMessageId?: string;
  readonly toolCallId?: string;
  readonly toolCallName?: string;
  readonly subagentRunId?: string;
  readonly parentSubagentRunId?: string;
  readonly parentToolCallId?: string;
  readonly metadata?: unknown;
  readonly messages?: readonly NativeMessage[];
  readonly name?: string;
  readonly value?: unknown;
  readonly rawEvent?: unknown;
  readonly outcome?: unknown;
  readonly finishReason?: string;
  readonly usage?: unknown;
}

/** The protocol has no finish reason, so Mastra and TanStack AI put it under their own names in a finish's metadata. */
export function finishReasonOf({ finishReason, metadata }: WireEvent): unknown {
  const reasons = Object.values(recordAt(metadata)).map((report) => recordAt(report).finishReason);
  return finishReason ?? reasons.find(Boolean);
}

export function outcomeOfFinish(reason: unknown): RunOutcome {
  return { ending: endingOfFinishReason(reason), error: failureOfFinishReason(reason) };
}

/** The usage that a run's end reports. An entry may add up several calls, so it does not tell how full the context is. */
export function usageIn({ usage }: WireEvent): TokenUsage | undefined {
  const entries = [usage].flat().map((entry) => ({ ...usageOf(entry), contextTokens: undefined }));
  return entries.reduce<TokenUsage | undefined>(addUsage, undefined);
}

const DELTA = /^(TEXT_MESSAGE_CONTENT|REASONING_MESSAGE_CONTENT|TOOL_CALL_ARGS)$/;
const SAME_IN_ONE_DELTA = ['type', 'messageId', 'toolCallId', 'subagentRunId', 'metadata'] as const;
/** Both clients parse a call's arguments anew for each delta. For each millisecond of waiting, they may parse this many characters. */
const CHARACTERS_PER_MILLISECOND = 1000;

function merge<Event extends WireEvent>(earlier: Event, later: Event): Event | undefined {
  if (!DELTA.test(later.type) || typeof earlier.delta !== 'string' || typeof later.delta !== 'string') return undefined;
  const continues = SAME_IN_ONE_DELTA.every((field) => deepEqual(earlier[field], later[field]));
  return continues ? { ...later, delta: earlier.delta + later.delta } : undefined;
}

export function withMergedDeltas<Event extends WireEvent>(events: AsyncIterable<Event>): AsyncIterable<Event> {
  const lengths = new Map<unknown, number>();
  return mergeDeltas(events, {
    merge,
    waitAfter({ type, toolCallId, delta }) {
      if (type !== 'TOOL_CALL_ARGS') return 0;
      lengths.set(toolCallId, (lengths.get(toolCallId) ?? 0) + String(delta).length);
      return lengths.get(toolCallId)! / CHARACTERS_PER_MILLISECOND;
    },
  });
}

/** A client adds to the message that has an event's ID. This makes the function that keeps a reply out of the earlier turns. */
export function createMessageRenamer(thread: readonly NativeMessage[]) {
  const earlier = new Set(upToLastPrompt(thread).map((message) => message?.id));
  const rename = (id: string) => freeId(id, (taken) => earlier.has(taken));

  function withDistinctIds(messages: readonly NativeMessage[]): NativeMessage[] {
    const head = upToLastPrompt(messages);
    const seen = new Set(head.map((message) => message?.id));
    const distinct = (reply: NativeMessage) => (seen.has(reply?.id) ? { ...reply, id: rename(reply.id) } : reply);
    return head.concat(repliesIn(messages).map(distinct));
  }

  return <Event extends WireEvent>(event: Event): Event => {
    if (event.type === 'MESSAGES_SNAPSHOT' && Array.isArray(event.messages))
      return { ...event, messages: withDistinctIds(event.messages) };
    // An activity is meant to be updated by its ID.
    if (!/^(TEXT_MESSAGE|REASONING|TOOL_CALL)_/.test(event.type)) return event;
    const field = event.messageId === undefined ? 'parentMessageId' : 'messageId';
    const id = event[field];
    return id !== undefined && earlier.has(id) ? { ...event, [field]: rename(id) } : event;
  };
}
