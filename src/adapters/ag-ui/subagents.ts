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
  readonly places: Place[];
  /** The message that has the call. */
  readonly caller?: Place;
  name?: string;
  /** Its messages, each with its own sub-agents inside. */
  nested: readonly Message[];
}

/** Where one of the client's messages belongs. */
interface Place {
  given: Message;
  readonly outer: Transcript;
  readonly index: number;
  readonly authorName?: string;
  /** By the ID of each of its calls. */
  readonly inners: Map<string, Transcript>;
}

interface Grouping {
  readonly started: readonly StartedSubagent[];
  readonly thread: Transcript;
  /** In the client's order. */
  readonly places: readonly Place[];
}

const callsOf = (message: Message) =>
  message?.role === 'assistant' && Array.isArray(message.toolCalls) ? message.toolCalls : [];

/** All that decides where a message and the later ones belong. */
function linksOf(message: Message): string {
  const resultOf = message?.role === 'tool' ? message.toolCallId : undefined;
  return JSON.stringify([message?.subagentRunId, resultOf, callsOf(message).map((call) => call?.id)]);
}

function group(messages: readonly Message[], started: readonly StartedSubagent[]): Grouping {
  const startsOf = new Map<string, StartedSubagent[]>();
  for (const start of started) startsOf.set(start.subagentRunId, [...(startsOf.get(start.subagentRunId) ?? []), start]);
  const thread: Transcript = { places: [], nested: [] };
  /** The transcript inside each call so far. */
  const calls = new Map<string | undefined, Transcript>();

  /** A server may use a sub-agent's ID again, for a later call. */
  function transcriptOf(id: string | undefined, visited: readonly unknown[] = []): Transcript {
    const starts = (id !== undefined && !visited.includes(id) && startsOf.get(id)) || [];
    const start = starts.findLast(({ parentToolCallId }) => calls.has(parentToolCallId));
    if (!start) return starts.length ? transcriptOf(starts.at(-1)!.parentSubagentRunId, [...visited, id]) : thread;
    const inner = calls.get(start.parentToolCallId)!;
    inner.name ??= start.name;
    return inner;
  }

  const places = messages.map((given) => {
    // A result may name another agent than its call does.
    const caller = given?.role === 'tool' ? calls.get(given.toolCallId)?.caller : undefined;
    const outer = caller?.outer ?? transcriptOf(given?.subagentRunId);
    const name = startsOf.get(given?.subagentRunId ?? '')?.at(-1)!.name;
    const authorName = name === outer.name ? undefined : name;
    const place: Place = { given, outer, index: outer.places.length, authorName, inners: new Map() };
    outer.places.push(place);
    for (const call of callsOf(given)) {
      const inner: Transcript = { places: [], caller: place, nested: [] };
      place.inners.set(call?.id, inner);
      calls.set(call?.id, inner);
    }
    return place;
  });
  fill(thread);
  return { started, thread, places };
}

function fill(transcript: Transcript): void {
  transcript.nested = transcript.places.map((place) => {
    place.inners.forEach(fill);
    return messageAt(place);
  });
}

function messageAt({ given, authorName, inners }: Place): NestedMessage {
  const filled = [...inners].filter(([, { nested }]) => nested.length);
  if (!filled.length && !authorName) return given;
  const subagents = filled.map(([id, { name, nested }]) => [id, { name, natives: nested }] as const);
  return sharedCopy(given, new Map(subagents), authorName);
}

/** Takes in messages that differ only in what they say, such as by a token. Tells whether that was so. */
function followContent({ places }: Grouping, messages: readonly Message[]): boolean {
  if (messages.length !== places.length) return false;
  for (let index = 0; index < places.length; index++) {
    const changed = places[index]!;
    if (changed.given === messages[index]) continue;
    if (linksOf(changed.given) !== linksOf(messages[index]!)) return false;
    changed.given = messages[index]!;
    for (let place: Place | undefined = changed; place; place = place.outer.caller)
      place.outer.nested = place.outer.nested.with(place.index, messageAt(place));
  }
  return true;
}

/** Makes the function that moves each sub-agent's messages into the message whose call started it. */
export function createSubagentNester(readStarted: () => readonly StartedSubagent[]) {
  let last: Grouping | undefined;
  return (messages: readonly Message[]): readonly Message[] => {
    const started = readStarted();
    if (!started.length) return messages;
    if (last?.started !== started || !followContent(last, messages)) last = group(messages, started);
    return last.thread.nested;
  };
}

const copies = new WeakMap<Message, NestedMessage>();

/** Gives the same copy of a message while its sub-agents have the same messages, so that it is not translated again. */
function sharedCopy(
  message: Message,
  subagents: NonNullable<NestedMessage['subagents']>,
  authorName: string | undefined,
): NestedMessage {
  const copy = copies.get(message);
  const before = copy?.subagents;
  const isSame = ([id, { natives }]: [string, SubagentDraft<Message>]) =>
    shareList(before!.get(id)?.natives, natives) === before!.get(id)?.natives;
  if (copy?.authorName !== authorName || before?.size !== subagents.size || ![...subagents].every(isSame))
    copies.set(message, { ...message, subagents, authorName });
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
