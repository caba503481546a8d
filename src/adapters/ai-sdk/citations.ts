import type { ChatPart, SourcePart } from '../../../runtime/model/parts.js';

export interface AiSdkCitation {
  readonly source: { readonly id: string; readonly url?: string; readonly title?: string };
  readonly endIndex?: number;
}

/** Where an anchor stands: after the text it supports, and never inside a surrogate pair. */
function offsetOf({ endIndex }: AiSdkCitation, text: string): number {
  if (!endIndex || endIndex < 0 || endIndex >= text.length) return text.length;
  return text.codePointAt(endIndex - 1)! > 0xffff ? endIndex + 1 : endIndex;
}

/** Cuts a text at its anchors. The first piece keeps the text's ID, so its view survives the citations' arrival. */
export function citeText(id: string, text: string, citations: readonly AiSdkCitation[]): ChatPart[] {
  const anchors = citations.map((citation) => ({ at: offsetOf(citation, text), sourceId: citation.source.id }));
  const parts: ChatPart[] = [];
  let start = 0;
  const addTextUpTo = (end: number) => {
    if (end > start || !parts.length) {
      parts.push({ type: 'text', id: start ? `${id}-from-${start}` : id, text: text.slice(start, end) });
    }
    start = end;
  };
  for (const { at, sourceId } of anchors.sort((a, b) => a.at - b.at)) {
    addTextUpTo(at);
    parts.push({ type: 'citation', sourceId });
  }
  addTextUpTo(text.length);
  return parts;
}

/** The sources that citations name and the message does not list. */
export function unlistedSources(parts: readonly ChatPart[], citations: readonly AiSdkCitation[]): SourcePart[] {
  const listed = new Set(parts.flatMap((part) => (part.type === 'source' ? [part.id] : [])));
  return citations.flatMap(({ source: { id, url, title } }) => {
    if (listed.has(id)) return [];
    listed.add(id);
    return [{ type: 'source', id, url, title }];
  });
}
