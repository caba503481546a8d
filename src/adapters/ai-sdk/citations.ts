// Reads a reply's text parts as blocks, with their citations, and tells which of them are pieces of one text.

import type { SourcePart } from '../../../runtime/model/parts.js';
import { markAtEnd, type TextBlock } from '../shared/text-blocks.js';

interface AiSdkCitation {
  readonly source: { readonly id: string; readonly url?: string; readonly title?: string };
  readonly endIndex?: number;
}

/** The fields of the SDK's text and source parts. */
export interface TextOrSource {
  readonly type: string;
  readonly text: string;
  readonly state?: string;
  readonly citations?: readonly AiSdkCitation[];
  readonly sourceId: string;
  readonly url?: string;
  readonly title?: string;
  readonly providerMetadata?: { readonly anthropic?: { readonly citedText?: string } };
}

const isText = (part: TextOrSource | undefined) => part?.type === 'text' && typeof part.text === 'string';
const isSource = (part: TextOrSource | undefined) => part?.type === 'source-url' || part?.type === 'source-document';
/** Anthropic's provider sends each citation as a source with a new ID, after the text part that it supports. */
const isCitation = (part: TextOrSource) => isSource(part) && !!part.providerMetadata?.anthropic?.citedText;

export function sourceOf(part: TextOrSource): SourcePart {
  const { sourceId, url, title } = part;
  return { type: 'source', id: isCitation(part) && !url && title ? `document:${title}` : sourceId, url, title };
}

function blockOf(part: TextOrSource, citing: readonly TextOrSource[], continues: boolean): TextBlock {
  const { text, citations = [] } = part;
  const block = { type: 'text-block', text, streaming: part.state === 'streaming', continues } as const;
  const marks = citations.flatMap(({ source: { id: sourceId }, endIndex }) => {
    if (!endIndex || endIndex < 0 || endIndex > text.length) return markAtEnd(block, sourceId);
    // A mark never stands inside a surrogate pair.
    const end = text.codePointAt(endIndex - 1)! > 0xffff ? endIndex + 1 : endIndex;
    return { sourceId, start: end, end };
  });
  return {
    ...block,
    marks: [...marks, ...citing.flatMap((source) => markAtEnd(block, sourceOf(source).id))],
    sources: citations.map(({ source: { id, url, title } }) => ({ type: 'source', id, url, title })),
  };
}

/** A text that stands alone does not end in white space, and neither begins with that nor with the end of a sentence. */
function isCutBetween(earlier: TextOrSource, later: TextOrSource): boolean {
  return earlier.state !== 'streaming' && (/\s/.test(earlier.text.slice(-1)) || /^[\s.,;:!?)。，、]/.test(later.text));
}

/**
 * The block of each text part. A route sends no sources by default, and then only a seam shows that neighbouring parts
 * were cut from one text. One such seam, or one part that is cited as a whole, joins them all.
 */
export function textBlocksOf(parts: readonly TextOrSource[]): ReadonlyMap<TextOrSource, TextBlock> {
  const runs: { part: TextOrSource; citing: TextOrSource[] }[][] = [[]];
  for (const part of parts) {
    const run = runs.at(-1)!;
    if (isText(part)) run.push({ part, citing: [] });
    else if (isCitation(part)) run.at(-1)?.citing.push(part);
    else if (!isSource(part) && run.length) runs.push([]);
  }
  const blocks = new Map<TextOrSource, TextBlock>();
  for (const run of runs) {
    const isCut = run.some(
      ({ part, citing }, index) =>
        citing.length ||
        part.citations?.some(({ endIndex }) => !endIndex) ||
        (index && isCutBetween(run[index - 1]!.part, part)),
    );
    run.forEach(({ part, citing }, index) => blocks.set(part, blockOf(part, citing, isCut && index > 0)));
  }
  return blocks;
}
