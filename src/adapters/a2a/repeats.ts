// Many agents give their answer twice: in status messages, for a client that watches, and as the task's artifact.

import type { Artifact, Message } from '@a2a-js/sdk';
import type { PartDraft } from '../../../runtime/adapter/draft.js';
import { deepEqual } from '../../../runtime/equal.js';
import { isMessage } from './reducer.js';
import { isJoined } from './tokens.js';

export interface DraftedItem {
  readonly item: Message | Artifact;
  readonly parts: readonly PartDraft[];
}

function saysTheSame(a: PartDraft, b: PartDraft): boolean {
  if (a.type !== b.type) return false;
  if ('text' in a && 'text' in b) return a.text.trim() === b.text.trim();
  // An artifact lends its own name to its files and data.
  const unnamed = { id: undefined, name: undefined, artifact: undefined };
  return deepEqual({ ...a, ...unnamed }, { ...b, ...unnamed });
}

/** Tokens can also hold what the model said before it called a tool, which the artifact leaves out. */
function withoutRepeatedEnd(last: DraftedItem, { parts: [repeat, ...more] }: DraftedItem): DraftedItem {
  const part = last.parts.at(-1);
  if (!isJoined(last.item) || more.length || part?.type !== 'text' || repeat?.type !== 'text') return last;
  const [text, end] = [part.text.trimEnd(), repeat.text.trim()];
  if (!end || !text.endsWith(end)) return last;
  return { ...last, parts: last.parts.with(-1, { ...part, text: text.slice(0, -end.length) }) };
}

/** How many of the last items `next` says again, in whole or from some part on. */
function countRepeated(kept: readonly DraftedItem[], next: DraftedItem): number {
  let unmatched = next.parts.length;
  let count = 0;
  while (unmatched) {
    const earlier = kept[kept.length - ++count];
    // Two artifacts are two results, however alike.
    if (!earlier || (!isMessage(earlier.item) && !isMessage(next.item))) return 0;
    for (const part of earlier.parts.slice(-unmatched).reverse()) {
      if (!saysTheSame(part, next.parts[--unmatched]!)) return 0;
    }
  }
  return count;
}

/** How many of the last messages add up to the text of `next`. Tokens of a script with no spaces are known only by this. */
function countPieces(kept: readonly DraftedItem[], { parts }: DraftedItem): number {
  const textIn = ([part, ...more]: readonly PartDraft[]) => (part?.type === 'text' && !more.length ? part.text : '');
  let rest = textIn(parts).trim();
  let count = 0;
  while (rest) {
    const earlier = kept[kept.length - ++count];
    const piece = earlier && isMessage(earlier.item) ? textIn(earlier.parts).trim() : '';
    if (!piece || !rest.endsWith(piece)) return 0;
    rest = rest.slice(0, -piece.length).trimEnd();
  }
  return count;
}

/** Leaves out each item that only repeats those before it. They keep their parts' IDs, and so their place on screen. */
export function withoutRepeats(items: readonly DraftedItem[]): DraftedItem[] {
  const kept: DraftedItem[] = [];
  for (const next of items) {
    const count = countRepeated(kept, next);
    if (!count) {
      const pieces = isMessage(next.item) ? 0 : countPieces(kept, next);
      if (pieces) kept.length -= pieces;
      else if (kept.length && !isMessage(next.item)) kept.push(withoutRepeatedEnd(kept.pop()!, next));
      kept.push(next);
    } else {
      // Both report on the same model call, and the later report is the whole one.
      const repeated = kept.splice(-count);
      const { item } = repeated.at(-1)!;
      const metadata = { ...item.metadata, ...next.item.metadata };
      kept.push({ item: { ...item, metadata }, parts: repeated.flatMap(({ parts }) => parts) });
    }
  }
  return kept;
}
