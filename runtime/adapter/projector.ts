import { deepEqual, shallowEqual } from '../equal.js';
import type { ChatMessage } from '../model/message.js';
import type { MessageDraft, ProjectionOptions } from './draft.js';
import { createEntry, linkResults, markRepeats, projectEntry, unreadable, type Entry } from './entries.js';
import { NO_FACTS, type Facts } from './facts.js';
import { createInserter, InsertedRecord } from './inserted.js';
import type { CallerState, MessageContext, ProjectSubagent } from './normalize.js';
import { shareItems, shareList } from './share.js';

export interface ProjectorDefinition<Native> {
  /** Translates one native record, looking at nothing else. `undefined` leaves it out. */
  readonly draft: (native: Native) => MessageDraft | undefined;
  /** The ID that `draft` gives a record. The default is the record's `id`, and its draft's if it has none. */
  readonly idOf?: (native: Native) => string | undefined;
  /** The backend drops an unanswered approval when the user sends another message. */
  readonly approvalsExpire?: boolean;
  /** A sub-agent's messages have IDs that are unique in the thread, so the thread's facts and browser tools serve them too. */
  readonly subagentsShareThread?: boolean;
  /** With that, for a backend that keeps such messages inside a record: gives those of this one. */
  readonly subagentRecordsOf?: (native: Native) => readonly Native[];
  /** For a backend that lists sub-agents' records among the thread's own. It moves them to where `draft` finds them. */
  readonly nest?: (natives: readonly Native[]) => readonly Native[];
}

export interface RunState<Native> extends CallerState {
  /** A run is under way, so the last reply is streaming and its unanswered calls are running. */
  readonly running?: boolean;
  readonly facts?: Facts;
  /** For an SDK that changes records in place: the ones to translate again although their reference is the same. */
  readonly mutated?: (native: Native, index: number) => boolean;
}

export type Projector<Native> = (
  natives: readonly Native[],
  run?: RunState<Native>,
  options?: ProjectionOptions<Native>,
) => readonly ChatMessage[];

/** What any message's projection may depend on, beside its own entry and the options. */
interface Layout extends CallerState {
  readonly facts: Facts;
  readonly running: boolean;
  /** The indices of the user's last message, and of the last message of all. */
  readonly turnStart: number;
  readonly last: number;
}

function shareMessage(previous: ChatMessage | undefined, next: ChatMessage | undefined): ChatMessage | undefined {
  if (!previous || !next) return next;
  const shared = { ...next, parts: shareItems(previous.parts, next.parts) };
  return shared.parts === previous.parts && deepEqual(previous, shared) ? previous : shared;
}

function sameContext(a: MessageContext | undefined, b: MessageContext): boolean {
  return (
    a?.position === b.position &&
    a.facts === b.facts &&
    a.threadFacts === b.threadFacts &&
    a.expired === b.expired &&
    a.interrupted === b.interrupted &&
    a.isLast === b.isLast &&
    a.results === b.results &&
    a.orphans === b.orphans
  );
}

function pickOptions<Native>(options: ProjectionOptions<Native>): ProjectionOptions<Native> {
  const { mapData, mapInputRequest, mapAuthor, mapDelivery, classifyReasoning, activityEvents } = options;
  return { mapData, mapInputRequest, mapAuthor, mapDelivery, classifyReasoning, activityEvents };
}

export function idOf<Native>(definition: ProjectorDefinition<Native>, native: Native): string | undefined {
  if (definition.idOf) return definition.idOf(native);
  try {
    return (native as { id?: string }).id ?? definition.draft(native)?.id;
  } catch {
    // A record that cannot be read has no ID.
    return undefined;
  }
}

/** Each record, followed by the records inside it that have facts in the thread. */
export function withSubagentRecords<Native>(
  definition: ProjectorDefinition<Native>,
  natives: readonly Native[],
): readonly Native[] {
  const { subagentRecordsOf } = definition;
  if (!subagentRecordsOf) return natives;
  return natives.flatMap((native) => [native, ...withSubagentRecords(definition, subagentRecordsOf(native))]);
}

/** Projects once, and keeps nothing. */
export function projectOnce<Native>(
  definition: ProjectorDefinition<Native>,
  state: RunState<Native> & { readonly messages: readonly Native[] },
  options?: ProjectionOptions<Native>,
): readonly ChatMessage[] {
  return createProjector(definition)(state.messages, state, options);
}

/** A sub-agent's prompt is in its call's input already, and was not written by the reader. */
function subagentDefinition<Native>(definition: ProjectorDefinition<Native>): ProjectorDefinition<Native> {
  function draft(native: Native): MessageDraft | undefined {
    const drafted = definition.draft(native);
    return drafted?.actor === 'user' || drafted?.actor === 'system' ? undefined : drafted;
  }
  return { ...definition, draft, nest: undefined };
}

/**
 * Makes the caching projection of one conversation. A call translates only the records whose reference
 * changed, and every message and part whose content is unchanged keeps its reference.
 */
export function createProjector<Native>(definition: ProjectorDefinition<Native>): Projector<Native> {
  return createTranscriptProjector(definition, subagentDefinition(definition));
}

/** Projects a thread, or with `definition` and `nested` the same, a sub-agent's transcript. */
function createTranscriptProjector<Native>(
  definition: ProjectorDefinition<Native>,
  nested: ProjectorDefinition<Native>,
): Projector<Native> {
  type Source = Native | InsertedRecord<Native>;
  const { approvalsExpire = false } = definition;
  const draft = (record: Source) => (record instanceof InsertedRecord ? record.draft : definition.draft(record));
  const withInserted = createInserter((native: Native) => idOf(definition, native));
  const entries: Entry<Source>[] = [];
  /** Each entry's record, in a list of their own: comparing these touches far less memory. */
  const records: Source[] = [];
  let messages: readonly ChatMessage[] = [];
  /** For each entry, how many messages come before it. */
  const offsets: number[] = [];
  let options: ProjectionOptions<Native> = {};
  let layout: Layout | undefined;
  let idsRepeat = false;
  /** The projection of each of an entry's sub-agents. It outlasts a change of the entry's record. */
  const subagents = new WeakMap<Entry<Source>, Map<string, Projector<Native>>>();

  /** Returns the index of the first entry that may project differently now. */
  function updateEntries(natives: readonly Source[], mutated: RunState<Source>['mutated']): number {
    const isSame = (index: number) =>
      index < records.length && records[index] === natives[index] && !mutated?.(natives[index]!, index);
    let first = 0;
    // This runs over the whole thread for each token, so it makes no call that it can avoid.
    const shared = Math.min(natives.length, records.length);
    while (first < shared && records[first] === natives[first] && !mutated?.(natives[first]!, first)) first++;

    let relink = natives.length !== records.length;
    let byId: Map<string | undefined, Entry<Source>> | undefined;
    for (let index = first; index < natives.length; index++) {
      if (index > first && isSame(index)) continue;
      const old = entries[index];
      const entry = createEntry(natives[index]!, index, draft);
      const inPlace = old && old.draft?.id === entry.draft?.id;
      if (inPlace) Object.assign(entry, { results: old.results, orphans: old.orphans });
      else byId ??= new Map(entries.map((moved) => [moved.draft?.id, moved]));
      const before = inPlace ? old : byId!.get(entry.draft?.id);
      entry.message = before?.message;
      if (entry.hasSubagents) subagents.set(entry, new Map(before && subagents.get(before)));
      const linksChanged =
        inPlace && (old.reported.length + entry.reported.length > 0 || shareList(old.calls, entry.calls) !== old.calls);
      relink ||= !inPlace || linksChanged || idsRepeat;
      entries[index] = entry;
      records[index] = entry.native;
    }
    entries.length = records.length = natives.length;
    if (!relink) return first;
    linkResults(entries);
    idsRepeat = markRepeats(entries);
    return 0;
  }

  function subagentProjection(entry: Entry<Source>): ProjectSubagent {
    return (key, { natives, facts = entry.context!.threadFacts }, run) => {
      const projectors = subagents.get(entry)!;
      if (!projectors.has(key)) projectors.set(key, createTranscriptProjector(nested, nested));
      return projectors.get(key)!(natives as readonly Native[], { ...run, facts }, options);
    };
  }

  function refresh(entry: Entry<Source>, index: number, now: Layout, optionsChanged: boolean): void {
    const context: MessageContext = {
      facts: now.facts.get(entry.draft!.id),
      position: index < now.turnStart ? 'past' : now.running ? 'live' : 'latest',
      isLast: index === now.last,
      results: entry.results,
      orphans: entry.orphans,
      approvalsExpire,
      expired: now.expired,
      interrupted: now.interrupted,
      threadFacts: entry.hasSubagents && definition.subagentsShareThread ? now.facts : undefined,
    };
    if (!optionsChanged && sameContext(entry.context, context)) return;
    entry.context = context;
    try {
      entry.message = shareMessage(entry.message, projectEntry(entry, options, subagentProjection(entry)));
    } catch (error) {
      entry.message = unreadable(entry.draft, index, error);
    }
  }

  return (natives, run = {}, givenOptions = {}) => {
    const { mutated, facts = NO_FACTS } = run;
    const own = definition.nest?.(natives) ?? natives;
    // The messages that the thread's facts add are the thread's own.
    const sources = withInserted(own, definition === nested && nested.subagentsShareThread ? NO_FACTS : facts);
    const isMutated = (record: Source, index: number) => !(record instanceof InsertedRecord) && mutated!(record, index);
    const firstChanged = updateEntries(sources, mutated && isMutated);
    const nextOptions = pickOptions(givenOptions);
    const optionsChanged = !shallowEqual(options, nextOptions);
    const now: Layout = {
      facts,
      running: !!run.running,
      expired: run.expired,
      interrupted: run.interrupted,
      turnStart: entries.findLastIndex(({ draft }) => draft?.actor === 'user' && draft.status !== 'queued'),
      last: entries.findLastIndex(
        ({ draft, reported }) =>
          draft && draft.status !== 'queued' && !(reported.length && reported.length === draft.parts.length),
      ),
    };
    // A token changes nothing before its own message.
    const start = !optionsChanged && shallowEqual(layout, now) ? firstChanged : 0;
    options = nextOptions;
    layout = now;
    if (start && start === entries.length) return messages;

    // Copied whole, because a push onto a shorter copy would copy it a second time.
    const next = messages.slice();
    let length = start && offsets[start]!;
    for (let index = start; index < entries.length; index++) {
      const entry = entries[index]!;
      offsets[index] = length;
      if (!entry.draft) continue;
      refresh(entry, index, now, optionsChanged);
      if (entry.message) next[length++] = entry.message;
    }
    next.length = length;
    return (messages = shareList(messages, next));
  };
}
