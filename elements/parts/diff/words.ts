import { diffWordsWithSpace } from 'diff';
import type { Cell } from './layout.js';

/** Past these, marking words is slow, and would mark most of the line. */
const MAX_LENGTH = 1000;
const MAX_EDITS = 30;
const MIN_SHARED = 0.4;

export interface Words {
  readonly text: string;
  readonly isChanged?: boolean;
}

/** A cell's text, cut where it differs from the line that it replaces or is replaced by. */
export function wordsOf({ line, partner, text }: Cell, clean: (text: string) => string): Words[] {
  const whole = [{ text: clean(text) }];
  if (!partner || Math.max(line.text.length, partner.text.length) > MAX_LENGTH) return whole;
  const isAdded = line.kind === 'added';
  const [before, after] = (isAdded ? [partner.text, text] : [text, partner.text]).map(clean) as [string, string];
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS });
  const shared = changes?.reduce(
    (sum, { added, removed, value }) => sum + (added || removed ? 0 : value.trim().length),
    0,
  );
  if (!changes || shared! < MIN_SHARED * Math.min(before.trim().length, after.trim().length)) return whole;
  return changes
    .filter(({ added, removed }) => !(isAdded ? removed : added))
    .map(({ value, added, removed }) => ({ text: value, isChanged: added || removed }));
}
