// A long list is stored in pieces: old items in blocks, which are quick to read, and recent ones singly, which are quick to write.

import type { ListLayout } from './database.js';

const BLOCK = 64;

export interface Span {
  readonly start: number;
  readonly end: number;
}

function spansOf(length: number): Span[] {
  const spans: Span[] = [];
  // The last item is the one that streams, so it is never in a block.
  for (let start = 0; start < length; start = spans.at(-1)!.end)
    spans.push({ start, end: start + (start + BLOCK < length ? BLOCK : 1) });
  return spans;
}

const isSameSpan = (a: Span, b: Span | undefined) => a.start === b?.start && a.end === b.end;

/** What to write so that a stored list becomes `items`. `previous` is the page's copy of the stored list, if it has one. */
export function planWrite(
  items: readonly unknown[],
  write: number,
  stored?: ListLayout,
  previous?: readonly unknown[],
) {
  const spans = spansOf(items.length);
  const storedSpans = spansOf(stored?.length ?? 0);

  function isUnchanged(span: Span, index: number): boolean {
    if (!previous || !isSameSpan(span, storedSpans[index])) return false;
    for (let item = span.start; item < span.end; item++) if (items[item] !== previous[item]) return false;
    return true;
  }

  const writes = spans.map((span, index) => (isUnchanged(span, index) ? stored!.writes[index]! : write));
  const starts = new Set(spans.map(({ start }) => start));
  return {
    layout: { length: items.length, writes },
    changed: spans.filter((_, index) => writes[index] === write),
    removed: storedSpans.filter(({ start }) => !starts.has(start)),
  };
}

/** How many items at the start of a stored list are as they were in the layout `known`. */
export function countKnown(stored: ListLayout, known: ListLayout | undefined): number {
  const knownSpans = spansOf(known?.length ?? 0);
  const firstChanged = spansOf(stored.length).find(
    (span, index) => !isSameSpan(span, knownSpans[index]) || stored.writes[index] !== known!.writes[index],
  );
  return firstChanged?.start ?? stored.length;
}
