import { isRecord, shallowEqual } from '../equal.js';
import type { ChatMessage } from '../model/message.js';
import type { MessageDraft, ProjectionOptions, ToolResultDraft } from './draft.js';
import { messageOf } from './failure.js';
import { NO_FACTS, type Facts } from './facts.js';
import { normalizeMessage, type MessageContext } from './normalize.js';
import { deepEqual, shareItems, shareList } from './share.js';
import type { TurnPosition } from './tools.js';

export interface ProjectorDefinition<Native> {
  /** Translates one native record, looking at nothing else. `undefined` leaves it out. */
  readonly draft: (native: Native) => MessageDraft | undefined;
  /** The backend drops an unanswered approval when the user sends another message. */
  readonly approvalsExpire?: boolean;
}

export interface RunState<Native> {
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

interface Entry<Native> {
  readonly native: Native;
  readonly draft?: MessageDraft;
  readonly calls: readonly string[];
  readonly reported: readonly ToolResultDraft[];
  results: readonly ToolResultDraft[];
  orphans: readonly ToolResultDraft[];
  /** How many later records have the same ID, or `copy` if one of them also has the same content. */
  repeats: number | 'copy';
  /** What `message` was made from. */
  context?: MessageContext;
  message?: ChatMessage;
}

const NONE: readonly never[] = [];
const ACTORS: readonly unknown[] = ['user', 'assistant', 'system'];

/** Stands in for a record that cannot be read, so that the rest of the thread still shows. */
function unreadable(native: unknown, index: number, error: unknown): ChatMessage {
  const id = isRecord(native) && typeof native.id === 'string' && native.id ? native.id : `unreadable-${index}`;
  const message = `This message could not be read: ${messageOf(error)}`;
  return {
    id,
    actor: 'assistant',
    status: 'error',
    parts: [
      { type: 'error', code: 'invalid', message },
      { type: 'unknown', raw: native },
    ],
  };
}

function createEntry<Native>(
  native: Native,
  index: number,
  translate: ProjectorDefinition<Native>['draft'],
): Entry<Native> {
  const calls: string[] = [];
  const reported: ToolResultDraft[] = [];
  let draft: MessageDraft | undefined;
  try {
    draft = translate(native);
    if (draft && (typeof draft.id !== 'string' || !draft.id)) throw new Error('it has no ID.');
    if (draft && !ACTORS.includes(draft.actor)) throw new Error('its author has no known role.');
    if (draft && !Array.isArray(draft.parts)) throw new Error('it has no parts.');
    for (const part of draft?.parts ?? NONE) {
      if (part?.type === 'tool') calls.push(part.toolCallId);
      if (part?.type === 'tool-result') reported.push(part);
    }
  } catch (error) {
    draft = unreadable(native, index, error);
  }
  return { native, draft, calls, reported, results: NONE, orphans: NONE, repeats: 0 };
}

/** Gives each result to the nearest earlier call with its ID. Some models reuse call IDs from turn to turn. */
function linkResults<Native>(entries: readonly Entry<Native>[]): void {
  const callers = new Map<string, ToolResultDraft[]>();
  const linked = entries.map(({ calls, reported }) => {
    const results: ToolResultDraft[] = [];
    for (const id of calls) callers.set(id, results);
    return { results, orphans: reported.filter((result) => !callers.get(result.toolCallId)?.push(result)) };
  });
  entries.forEach((entry, index) => {
    entry.results = shareList(entry.results, linked[index]!.results);
    entry.orphans = shareList(entry.orphans, linked[index]!.orphans);
  });
}

/** Views key messages by ID, and commands mean the newest record that has it. Tells whether any ID repeats. */
function markRepeats<Native>(entries: readonly Entry<Native>[]): boolean {
  const later = new Map<string, { draft: MessageDraft; count: number }>();
  let found = false;
  for (const entry of entries.toReversed()) {
    const { draft } = entry;
    if (!draft) continue;
    const next = later.get(draft.id);
    const repeats = next && deepEqual(next.draft, draft) ? 'copy' : (next?.count ?? 0);
    if (repeats !== 'copy') later.set(draft.id, { draft, count: repeats + 1 });
    if (repeats !== entry.repeats) Object.assign(entry, { repeats, context: undefined });
    found ||= !!next;
  }
  return found;
}

/** An older record with a newer one's ID still shows, under an ID of its own and with nothing to decide. */
function projectEntry<Native>(entry: Entry<Native>, options: ProjectionOptions<Native>): ChatMessage | undefined {
  const { native, repeats } = entry;
  const draft = entry.draft!;
  const context = entry.context!;
  if (repeats === 'copy') return undefined;
  if (!repeats) return normalizeMessage(native, draft, context, options);
  const superseded: MessageContext = { ...context, facts: undefined, position: 'past', approvalsExpire: true };
  return normalizeMessage(native, { ...draft, id: `${draft.id}~${repeats}` }, superseded, options);
}

function shareMessage(previous: ChatMessage | undefined, next: ChatMessage | undefined): ChatMessage | undefined {
  if (!previous || !next) return next;
  const shared = { ...next, parts: shareItems(previous.parts, next.parts) };
  return shared.parts === previous.parts && deepEqual(previous, shared) ? previous : shared;
}

function pickOptions<Native>(options: ProjectionOptions<Native>): ProjectionOptions<Native> {
  const { mapData, mapInputRequest, mapAuthor, mapDelivery, classifyReasoning, activityEvents } = options;
  return { mapData, mapInputRequest, mapAuthor, mapDelivery, classifyReasoning, activityEvents };
}

/**
 * Makes the caching projection of one conversation. A call translates only the records whose reference
 * changed, and every message and part whose content is unchanged keeps its reference.
 */
export function createProjector<Native>({
  draft,
  approvalsExpire = false,
}: ProjectorDefinition<Native>): Projector<Native> {
  let entries: Entry<Native>[] = [];
  let messages: readonly ChatMessage[] = NONE;
  let options: ProjectionOptions<Native> = {};
  let facts = NO_FACTS;
  let idsRepeat = false;

  function updateEntries(natives: readonly Native[], mutated: RunState<Native>['mutated']): void {
    const previous = entries;
    let relink = natives.length !== previous.length;
    let byId: Map<string | undefined, Entry<Native>> | undefined;
    entries = natives.map((native, index) => {
      const old = previous[index];
      if (old && old.native === native && !mutated?.(native, index)) return old;
      const entry = createEntry(native, index, draft);
      const inPlace = old && old.draft?.id === entry.draft?.id;
      if (inPlace) Object.assign(entry, { results: old.results, orphans: old.orphans });
      relink ||=
        !inPlace ||
        idsRepeat ||
        old.reported.length + entry.reported.length > 0 ||
        shareList(old.calls, entry.calls) !== old.calls;
      entry.message = (
        inPlace ? old : (byId ??= new Map(previous.map((moved) => [moved.draft?.id, moved]))).get(entry.draft?.id)
      )?.message;
      return entry;
    });
    if (!relink) return;
    linkResults(entries);
    idsRepeat = markRepeats(entries);
  }

  return (natives, run = {}, givenOptions = {}) => {
    updateEntries(natives, run.mutated);
    const nextOptions = pickOptions(givenOptions);
    const optionsChanged = !shallowEqual(options, nextOptions);
    const factsChanged = facts !== (run.facts ?? NO_FACTS);
    options = nextOptions;
    facts = run.facts ?? NO_FACTS;

    const turnStart = entries.findLastIndex(({ draft }) => draft?.actor === 'user' && draft.status !== 'queued');
    const last = entries.findLastIndex(
      ({ draft, reported }) => draft && !(reported.length && reported.length === draft.parts.length),
    );
    const next: ChatMessage[] = [];
    entries.forEach((entry, index) => {
      if (!entry.draft) return;
      const { context: old, results, orphans } = entry;
      const position: TurnPosition = index < turnStart ? 'past' : run.running ? 'live' : 'latest';
      const isLast = index === last;
      const known = factsChanged || !old ? facts.get(entry.draft.id) : old.facts;
      const same =
        old &&
        old.facts === known &&
        old.position === position &&
        old.isLast === isLast &&
        old.results === results &&
        old.orphans === orphans;
      if (!same || optionsChanged) {
        entry.context = { facts: known, position, isLast, results, orphans, approvalsExpire };
        try {
          entry.message = shareMessage(entry.message, projectEntry(entry, options));
        } catch (error) {
          entry.message = unreadable(entry.draft, index, error);
        }
      }
      if (entry.message) next.push(entry.message);
    });
    return (messages = shareList(messages, next));
  };
}
