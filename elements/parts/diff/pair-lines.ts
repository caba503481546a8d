import type { CodeLine } from './model.js';

/** How many lines are tried as a line's partner, and how much of each end of a line is compared. */
const MAX_CANDIDATES = 8;
const MAX_COMPARED = 40;

/** How many characters two lines share at their start and at their end. */
function likeness({ text: one }: CodeLine, { text: other }: CodeLine): number {
  const limit = Math.min(one.length, other.length, MAX_COMPARED);
  let [start, end] = [0, 0];
  while (start < limit && one[start] === other[start]) start++;
  while (end < limit && one.at(-1 - end) === other.at(-1 - end)) end++;
  return start + end;
}

/** Finds the line that each line replaces, or is replaced by. The order is kept, and the longer side has lines to spare. */
export function pairLines(removed: readonly CodeLine[], added: readonly CodeLine[]): Map<CodeLine, CodeLine> {
  const [fewer, more] = removed.length > added.length ? [added, removed] : [removed, added];
  const partners = new Map<CodeLine, CodeLine>();
  let next = 0;
  for (const [index, line] of fewer.entries()) {
    const spare = more.length - next - (fewer.length - index);
    if (spare) {
      const scores = more.slice(next, next + Math.min(spare + 1, MAX_CANDIDATES)).map((other) => likeness(line, other));
      next += scores.indexOf(Math.max(...scores));
    }
    partners.set(line, more[next]!).set(more[next++]!, line);
  }
  return partners;
}
