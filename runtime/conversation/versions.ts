import { emptyReplyId, withFacts } from '../adapter/facts.js';
import { idOf, withSubagentRecords, type ProjectorDefinition } from '../adapter/projector.js';
import type { Fork, KeptFacts, Thread } from './kept.js';

/** Where versions part. `edits` begin with the message `anchorId`, and `replies` begin after it. */
export interface ForkPlace {
  readonly kind: 'edits' | 'replies';
  readonly anchorId: string;
}

interface SplitThread<Native> {
  /** What all versions share. */
  readonly head: Thread<Native>;
  /** The version on show. */
  readonly tail: Thread<Native>;
  readonly fork: Fork<Native>;
}

export function splitAt<Native>(
  thread: Thread<Native>,
  { kind, anchorId }: ForkPlace,
  projection: ProjectorDefinition<Native>,
): SplitThread<Native> {
  const anchor = thread.messages.findLastIndex((native) => idOf(projection, native) === anchorId);
  const start = kind === 'edits' ? anchor : anchor + 1;
  const tail = withSubagentRecords(projection, thread.messages.slice(start));
  const tailIds = new Set(tail.map((native) => idOf(projection, native) ?? ''));
  for (const id of [anchorId, ...tailIds]) tailIds.add(emptyReplyId(id));

  const { [kind]: fork, ...anchorFacts } = thread.facts.get(anchorId) ?? {};
  const facts = [...new Map(thread.facts).set(anchorId, anchorFacts)];
  const part = (messages: readonly Native[], inTail: boolean) => ({
    messages,
    facts: new Map(facts.filter(([id]) => tailIds.has(id) === inTail)),
    state: thread.state,
  });
  return {
    head: part(thread.messages.slice(0, start), false),
    tail: { ...part(thread.messages.slice(start), true), failure: thread.failure },
    fork: fork ?? { shown: 0, others: [] },
  };
}

export function joinAt<Native>(
  { head, tail, fork }: SplitThread<Native>,
  { kind, anchorId }: ForkPlace,
): Thread<Native> {
  const facts = new Map([...head.facts, ...tail.facts]);
  return {
    ...tail,
    messages: [...head.messages, ...tail.messages],
    facts: fork.others.length ? withFacts<KeptFacts<Native>>(facts, anchorId, { [kind]: fork }) : facts,
  };
}

function allVersions<Native>({ tail, fork }: SplitThread<Native>): Thread<Native>[] {
  return fork.others.toSpliced(fork.shown, 0, tail);
}

/** Keeps the version on show as one of the others, and shows `tail` as the newest. */
export function withNewVersion<Native>(split: SplitThread<Native>, tail: Thread<Native>): SplitThread<Native> {
  const others = allVersions(split);
  return { head: split.head, tail, fork: { shown: others.length, others } };
}

export function withVersionShown<Native>(split: SplitThread<Native>, shown: number): SplitThread<Native> {
  const versions = allVersions(split);
  return { head: split.head, tail: versions[shown]!, fork: { shown, others: versions.toSpliced(shown, 1) } };
}

/** Whether a message with this ID is in the thread, or in any of its other versions. */
export function hasMessage<Native>(
  thread: Thread<Native>,
  messageId: string,
  idOf: (native: Native) => string | undefined,
): boolean {
  if (thread.messages.some((native) => idOf(native) === messageId)) return true;
  const others = [...thread.facts.values()].flatMap(({ edits, replies }) => [
    ...(edits?.others ?? []),
    ...(replies?.others ?? []),
  ]);
  return others.some((version) => hasMessage(version, messageId, idOf));
}
