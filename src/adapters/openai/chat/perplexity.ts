// Perplexity lists its sources beside the choices, and its text refers to them by number: `[2]`.

import type { SourcePart } from '../../../../runtime/model/parts.js';
import type { Citations } from '../../shared/citations.js';
import { asList, asRecords, asText } from '../../shared/loose-values.js';
import type { Chunk } from './types.js';

interface SearchResult {
  readonly url?: string;
  readonly title?: string;
  readonly snippet?: string;
}

/** Code, formulas and link definitions are matched too, so that a number in them, as in `list[1]`, is passed over. */
const MARKER_OR_LITERAL =
  /```[^]*?(?:```|$)|`[^`\n]*`|\$\$[^]*?(?:\$\$|$)|\\[([][^]*?(?:\\[)\]]|$)|(?<![^\n])\[\d+\]:|\[(\d{1,3})\](?!\()/g;

export function numberedCitations({ citations, search_results }: Chunk, text: string): Citations {
  const results: SearchResult[] = asRecords(search_results);
  const resultByUrl = new Map(results.map((result) => [result.url, result]));
  const urls = (citations ? asList(citations) : results.map(({ url }) => url)).map((url) => asText(url) ?? '');
  const sources = urls.map((url): SourcePart => {
    const { title, snippet } = resultByUrl.get(url) ?? {};
    return { type: 'source', id: url, url, title, snippet };
  });
  const marks = [...(sources.length ? text.matchAll(MARKER_OR_LITERAL) : [])].flatMap(
    ({ 0: marker, 1: number, index }) => {
      const sourceId = sources[Number(number) - 1]?.id;
      return sourceId ? { sourceId, start: index, end: index + marker.length } : [];
    },
  );
  return { sources: sources.filter(({ id }) => id), marks };
}
