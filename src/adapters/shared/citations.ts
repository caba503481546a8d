import type { CitationPart, SourcePart, TextPart } from '../../../runtime/model/parts.js';

/** A citation that stands in place of the text from `start` to `end`. Where those are equal, it replaces nothing. */
export interface CitationMark {
  readonly start: number;
  readonly end: number;
  readonly sourceId: string;
}

export interface Citations {
  readonly sources: readonly SourcePart[];
  readonly marks: readonly CitationMark[];
}

/** Cuts a text at its marks. The first part is always a text. A mark that overlaps another, or lies outside the text, is left out. */
export function citedParts(text: string, marks: readonly CitationMark[]): [TextPart, ...(TextPart | CitationPart)[]] {
  const parts: (TextPart | CitationPart)[] = [];
  let position = 0;
  /** The sources that have been cited since the last words. */
  const cited = new Set<string>();
  for (const { start, end, sourceId } of marks.toSorted((a, b) => a.start - b.start)) {
    if (!(position <= start && start <= end && end <= text.length)) continue;
    if (start > position || !parts.length) {
      parts.push({ type: 'text', text: text.slice(position, start) });
      cited.clear();
    }
    if (!cited.has(sourceId)) parts.push({ type: 'citation', sourceId });
    cited.add(sourceId);
    position = end;
  }
  if (position < text.length || !parts.length) parts.push({ type: 'text', text: text.slice(position) });
  return parts as [TextPart, ...(TextPart | CitationPart)[]];
}
