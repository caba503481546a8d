import { deepEqual, isRecord } from '../equal.js';
import type { ChatMessage } from '../model/message.js';
import type { MessageDraft, ProjectionOptions, ToolResultDraft } from './draft.js';
import { messageOf } from './failure.js';
import { InsertedRecord } from './inserted.js';
import { normalizeMessage, type MessageContext, type ProjectSubagent } from './normalize.js';
import { shareList } from './share.js';

/** One native record, with its draft and what was last made of it. */
export interface Entry<Native> {
  readonly native: Native;
  readonly draft?: MessageDraft;
  readonly calls: readonly string[];
  readonly reported: readonly ToolResultDraft[];
  readonly hasSubagents: boolean;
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
export function unreadable(native: unknown, index: number, error: unknown): ChatMessage {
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

export function createEntry<Native>(
  native: Native,
  index: number,
  translate: (native: Native) => MessageDraft | undefined,
): Entry<Native> {
  const calls: string[] = [];
  const reported: ToolResultDraft[] = [];
  let draft: MessageDraft | undefined;
  let hasSubagents = false;
  try {
    draft = translate(native);
    if (draft && (typeof draft.id !== 'string' || !draft.id)) throw new Error('it has no ID.');
    if (draft && !ACTORS.includes(draft.actor)) throw new Error('its author has no known role.');
    if (draft && !Array.isArray(draft.parts)) throw new Error('it has no parts.');
    for (const part of draft?.parts ?? NONE) {
      if (part?.type === 'tool') calls.push(part.toolCallId);
      if (part?.type === 'tool' && 'subagent' in part) hasSubagents = true;
      if (part?.type === 'tool-result') reported.push(part);
    }
  } catch (error) {
    draft = unreadable(native, index, error);
  }
  return { native, draft, calls, reported, hasSubagents, results: NONE, orphans: NONE, repeats: 0 };
}

/** Gives each result to the nearest earlier call with its ID. Some models reuse call IDs from turn to turn. */
export function linkResults<Native>(entries: readonly Entry<Native>[]): void {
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
export function markRepeats<Native>(entries: readonly Entry<Native>[]): boolean {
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
export function projectEntry<Native>(
  entry: Entry<Native | InsertedRecord<Native>>,
  options: ProjectionOptions<Native>,
  projectSubagent: ProjectSubagent,
): ChatMessage | undefined {
  const { native, repeats } = entry;
  const draft = entry.draft!;
  const context = entry.context!;
  if (repeats === 'copy') return undefined;
  if (native instanceof InsertedRecord) {
    const unmapped = { ...options, mapAuthor: undefined, mapDelivery: undefined };
    return normalizeMessage(native.after!, draft, context, unmapped, projectSubagent);
  }
  if (context.facts?.outside) return context.facts.outside;
  if (!repeats) return normalizeMessage(native, draft, context, options, projectSubagent);
  const superseded: MessageContext = { ...context, facts: undefined, position: 'past', approvalsExpire: true };
  return normalizeMessage(native, { ...draft, id: `${draft.id}~${repeats}` }, superseded, options, projectSubagent);
}
