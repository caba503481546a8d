import { diffArrays } from 'diff';
import type { Steps } from '../value/paced-work.js';
import { STEP, type CodeLine } from './model.js';

// jsdiff cannot pause, and its time grows with the square of the number of changes. So it is given only so much at once.
const MAX_EDITS = 400;
const MAX_LINES = 5000;

/** A number of lines of one kind. */
type Run = readonly [kind: CodeLine['kind'], count: number];
type Match = readonly [oldIndex: number, newIndex: number];

/** Each line keeps its line break, so that a last line without one differs from the same line with one. */
function* linesOf(text: string): Steps<string[]> {
  const lines: string[] = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = text.indexOf('\n', start) + 1 || text.length;
    if (lines.push(text.slice(start, end)) % STEP === 0) yield;
  }
  return lines;
}

/** Gives nothing if the lines are too many, or differ too much. */
function compare(before: string[], after: string[]): Run[] | undefined {
  if (before.length + after.length > MAX_LINES) return undefined;
  const changes = diffArrays(before, after, { maxEditLength: MAX_EDITS });
  return changes?.map(({ added, removed, count }) => [added ? 'added' : removed ? 'removed' : 'context', count]);
}

/** Where each line is, or -1 for a line that repeats. */
function* placesOf(lines: readonly string[]): Steps<Map<string, number>> {
  const places = new Map<string, number>();
  for (const [index, line] of lines.entries()) {
    places.set(line, places.has(line) ? -1 : index);
    if (index % STEP === 0) yield;
  }
  return places;
}

/** The longest series of lines that each text has once, and both have in the same order. */
function* anchorsOf(before: readonly string[], after: readonly string[]): Steps<Match[]> {
  const [oldPlaces, newPlaces] = [yield* placesOf(before), yield* placesOf(after)];
  type Link = { readonly match: Match; readonly previous?: Link };
  /** At each index, the series of that length plus one that ends earliest in the new text. */
  const series: Link[] = [];
  for (const [oldIndex, line] of before.entries()) {
    if (oldIndex % STEP === 0) yield;
    const newIndex = newPlaces.get(line) ?? -1;
    if (newIndex < 0 || oldPlaces.get(line)! < 0) continue;
    let [low, high] = [0, series.length];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (series[middle]!.match[1] < newIndex) low = middle + 1;
      else high = middle;
    }
    series[low] = { match: [oldIndex, newIndex], previous: series[low - 1] };
  }
  const anchors: Match[] = [];
  for (let link = series.at(-1); link; link = link.previous) anchors.push(link.match);
  return anchors.reverse();
}

/** Compares what lies between two anchors. If that is still too much, all but its common start and end counts as replaced. */
function compareSection(before: string[], after: string[]): Run[] {
  const shortest = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shortest && before[start] === after[start]) start++;
  while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end++;
  const [removed, added] = [before.slice(start, before.length - end), after.slice(start, after.length - end)];
  const replaced: Run[] = [
    ['removed', removed.length],
    ['added', added.length],
  ];
  const runs = removed.length && added.length ? compare(removed, added) : undefined;
  return [['context', start], ...(runs ?? replaced), ['context', end]];
}

function* compareInSections(before: string[], after: string[]): Steps<Run[]> {
  const runs: Run[] = [];
  let [oldStart, newStart] = [0, 0];
  for (const [oldEnd, newEnd] of [...(yield* anchorsOf(before, after)), [before.length, after.length] as const]) {
    if (oldEnd > oldStart || newEnd > newStart) {
      runs.push(...compareSection(before.slice(oldStart, oldEnd), after.slice(newStart, newEnd)));
      yield;
    }
    if (oldEnd < before.length) runs.push(['context', 1]);
    [oldStart, newStart] = [oldEnd + 1, newEnd + 1];
  }
  return runs;
}

/** Every line of two texts, as unchanged, removed or added. An excerpt's lines have no numbers, and its end is not a file's. */
export function* compareTexts(oldText: string, newText: string, isExcerpt: boolean): Steps<CodeLine[]> {
  const ignoresEnd = isExcerpt && (!oldText || !newText || oldText.endsWith('\n') === newText.endsWith('\n'));
  const ended = (text: string) => (ignoresEnd && text && !text.endsWith('\n') ? `${text}\n` : text);
  const [before, after] = [yield* linesOf(ended(oldText)), yield* linesOf(ended(newText))];
  const runs = compare(before, after) ?? (yield* compareInSections(before, after));
  const lines: CodeLine[] = [];
  let [oldCount, newCount] = [0, 0];
  for (const [kind, count] of runs) {
    for (let done = 0; done < count; done++) {
      const oldNumber = kind === 'added' ? undefined : ++oldCount;
      const newNumber = kind === 'removed' ? undefined : ++newCount;
      const line = newNumber ? after[newNumber - 1]! : before[oldNumber! - 1]!;
      const isEnded = line.endsWith('\n');
      const numbers = isExcerpt ? undefined : { oldNumber, newNumber };
      lines.push({
        kind,
        text: isEnded ? line.slice(0, -1) : line,
        ...numbers,
        hasNoNewline: !isEnded && kind !== 'context',
      });
      if (lines.length % STEP === 0) yield;
    }
  }
  return lines;
}
