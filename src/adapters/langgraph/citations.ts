// The citations of a reply's text blocks: LangChain's standard ones, and those of Anthropic, OpenAI and Gemini.

import type { SourcePart } from '../../../runtime/model/parts.js';
import type { CitationMark } from '../shared/citations.js';
import { asRecords, asText } from '../shared/loose-values.js';
import { citationsOf, type Annotation } from '../shared/openai-annotations.js';
import { markAtEnd, type TextBlock } from '../shared/text-blocks.js';
import type { Block } from './blocks.js';

const filledText = (value: unknown) => asText(value) || undefined;

/** Gemini's citations stand beside the content. Each quotes the words of the reply that it supports. */
export function groundingOf(metadata: Block | undefined): Block[] {
  const { grounding_chunks: chunks, grounding_supports: supports } = (metadata?.grounding_metadata ?? {}) as Block;
  return asRecords(supports).flatMap(({ segment, grounding_chunk_indices: indices }) =>
    ((indices ?? []) as number[]).map((index) => {
      const chunk = asRecords(chunks)[index];
      const { uri: url, title } = (chunk?.web ?? chunk?.maps ?? {}) as Block;
      return { url, title, cited_text: (segment as Block)?.text, end_index: (segment as Block)?.end_index };
    }),
  );
}

function sourceOf(citation: Block): SourcePart | undefined {
  const { source, fileId, file_id, extras, document_index: position } = citation;
  const url = filledText(citation.url) ?? (citation.type === 'search_result_location' ? filledText(source) : undefined);
  const title = filledText(citation.title ?? citation.document_title ?? citation.filename);
  const file = filledText(fileId ?? file_id ?? (extras as Block | undefined)?.file_id);
  const id = url ?? file ?? title ?? (typeof position === 'number' ? `document-${position}` : undefined);
  return id === undefined ? undefined : { type: 'source', id, url, title };
}

/** `grounding` is for the whole reply, so only what quotes this block counts. */
export function citationsIn(block: Block, text: Pick<TextBlock, 'text' | 'streaming'>, grounding: readonly Block[]) {
  const quotesText = ({ cited_text: quote }: Block) => typeof quote === 'string' && text.text.includes(quote);
  const sources: SourcePart[] = [];
  const marks: CitationMark[] = [];
  const placed: Annotation[] = [];
  for (const citation of [
    ...asRecords(block.citations),
    ...asRecords(block.annotations),
    ...grounding.filter(quotesText),
  ]) {
    const source = sourceOf(citation);
    if (!source) continue;
    sources.push(source);
    const end =
      citation.end_index ?? citation.endIndex ?? citation.index ?? (citation.extras as Block | undefined)?.index;
    // Where a standard citation names a kind of `source`, it is Anthropic's, and its indices count in that source.
    if (typeof end !== 'number' || citation.source) marks.push(...markAtEnd(text, source.id));
    else if (quotesText(citation)) {
      // Gemini's indices count bytes.
      const quote = citation.cited_text as string;
      const after = text.text.indexOf(quote) + quote.length;
      marks.push({ sourceId: source.id, start: after, end: after });
    } else
      placed.push({
        url: source.id,
        start_index: (citation.start_index ?? citation.startIndex) as number,
        end_index: end,
      });
  }
  return { sources, marks: [...marks, ...citationsOf(placed, text.text).marks] };
}
