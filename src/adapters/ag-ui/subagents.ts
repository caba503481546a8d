// The client lists a sub-agent's messages among the thread's own, each with its `subagentRunId`. Which call started that
// sub-agent is told only by an event.

import type { Message } from '@ag-ui/client';
import type { SubagentDraft } from '../../../runtime/adapter/draft.js';
import { shareList } from '../../../runtime/adapter/share.js';
import type { WireEvent } from '../shared/ag-ui-wire/events.js';

/** What a `SUBAGENT_STARTED` event said. */
export interface StartedSubagent {
  readonly subagentRunId: string;
  readonly name: string;
  readonly parentToolCallId?: string;
  readonly parentSubagentRunId?: string;
}

export type NestedMessage = Message & {
  /** By the ID of the call that started each. */
  readonly subagents?: ReadonlyMap<string, SubagentDraft<Message>>;
  /** The sub-agent that wrote this message, if no call started it. */
  readonly authorName?: string;
};

/** The messages inside one call, or the thread's own. */
interface Transcript {
  readonly messages: Message[];
  name?: string;
}

const callsOf = (message: Message) =>
  message?.role === 'assistant' && Array.isArray(message.toolCalls) ? message.toolCalls : [];

/** Moves each sub-agent's messages into the message whose call started it. */
export function nestSubagents(messages: readonly Message[], started: readonly StartedSubagent[]): readonly Message[] {
  if (!started.length) return messages;
  const startsOf = new Map<string, StartedSubagent[]>();
  for (const start of started) startsOf.set(start.subagentRunId, [...(startsOf.get(start.subagentRunId) ?? []), start]);
  const thread: Transcript = { messages: [] };
  /** For each call so far: the transcript that it is in, and the one inside it. */
  const calls = new Map<string | undefined, { readonly outer: Transcript; readonly inner: Transcript }>();
  const inners = new Map<Message, Map<string, Transcript>>();

  /** A server may use a sub-agent's ID again, for a later call. */
  function transcriptOf(id: string | undefined, visited: readonly unknown[] = []): Transcript {
    const starts = (id !== undefined && !visited.includes(id) && startsOf.get(id)) || [];
    const start = starts.findLast(({ parentToolCallId }) => calls.has(parentToolCallId));
    if (!start) return starts.length ? transcriptOf(starts.at(-1)!.parentSubagentRunId, [...visited, id]) : thread;
    const { inner } = calls.get(start.parentToolCallId)!;
    inner.name ??= start.name;
    return inner;
  }

  for (const given of messages) {
    // A result may name another agent than its call does.
    const resultOf = given?.role === 'tool' ? calls.get(given.toolCallId) : undefined;
    const outer = resultOf?.outer ?? transcriptOf(given?.subagentRunId);
    const authorName = startsOf.get(given?.subagentRunId ?? '')?.at(-1)!.name;
    const message: NestedMessage = authorName && authorName !== outer.name ? { ...given, authorName } : given;
    outer.messages.push(message);
    const own = new Map(callsOf(message).map((call): [string, Transcript] => [call?.id, { messages: [] }]));
    for (const [id, inner] of own) calls.set(id, { outer, inner });
    if (own.size) inners.set(message, own);
  }

  function withTranscripts(message: Message): NestedMessage {
    const filled = [...(inners.get(message) ?? [])].filter(([, inner]) => inner.messages.length);
    if (!filled.length) return message;
    const subagents = filled.map(
      ([id, { name, messages }]) => [id, { name, natives: messages.map(withTranscripts) }] as const,
    );
    return sharedCopy(message, new Map(subagents));
  }
  return thread.messages.map(withTranscripts);
}

const copies = new WeakMap<Message, NestedMessage>();

/** Gives the same copy of a message while its sub-agents have the same messages, so that it is not translated again. */
function sharedCopy(message: Message, subagents: NonNullable<NestedMessage['subagents']>): NestedMessage {
  const before = copies.get(message)?.subagents;
  const isSame = ([id, { natives }]: [string, SubagentDraft<Message>]) =>
    shareList(before!.get(id)?.natives, natives) !== natives;
  if (before?.size !== subagents.size || ![...subagents].every(isSame)) copies.set(message, { ...message, subagents });
  return copies.get(message)!;
}

/** The client adds to the message that has an event's ID. This makes the function that keeps two agents' messages apart. */
export function createSubagentRenamer(held: readonly Message[]) {
  const authors = new Map(held.map((message) => [message?.id, message?.subagentRunId]));
  const renamed = new Set<string>();

  return (event: WireEvent): WireEvent => {
    const field = event.messageId === undefined ? 'parentMessageId' : 'messageId';
    const { [field]: id, subagentRunId, type } = event;
    if (id === undefined || !/^(TEXT_MESSAGE|REASONING|TOOL_CALL)_/.test(type)) return event;
    if (!authors.has(id)) authors.set(id, subagentRunId);
    const ownId = `${id}~${subagentRunId ?? 'parent'}`;
    // Only the event that opens a message has to name its author.
    const opens = subagentRunId !== undefined || /_(START|RESULT)$/.test(type);
    if (opens && authors.get(id) !== subagentRunId) renamed.add(ownId);
    return renamed.has(ownId) ? { ...event, [field]: ownId } : event;
  };
}
