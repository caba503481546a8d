// Perplexity lists its sources beside the choices, and its text refers to them by number: `[2]`.

import type { SourcePart } from '../../../../runtime/model/parts.js';
import type { Citations } from '../writer.js';
import type { Chunk } from './types.js';

interface SearchResult {
  readonly url?: string;
  readonly title?: string;
  readonly snippet?: string;
}

/** Code and formulas are matched too, so that an index in them, as in `list[1]`, is passed over. */
const MARKER_OR_LITERAL =
  /```[^]*?(?:```|$)|`[^`\n]*`|\$\$[^]*?(?:\$\$|$)|\\[([][^]*?(?:\\[)\]]|$)|\[(\d{1,3})\](?![(:])/g;

const listOf = <Item>(value: unknown) => (Array.isArray(value) ? (value as Item[]) : []);

export function numberedCitations({ citations, search_results }: Chunk, text: string): Citations {
  const results = listOf<SearchResult | null>(search_results);
  const urls = citations ? listOf<string>(citations) : results.map((result) => result?.url ?? '');
  const sources = urls.map((url): SourcePart => {
    const { title, snippet } = results.find((result) => result?.url === url) ?? {};
    return { type: 'source', id: url, url, title, snippet };
  });
  const marks = [...(sources.length ? text.matchAll(MARKER_OR_LITERAL) : [])].flatMap(
    ({ 0: marker, 1: number, index }) => {
      const sourceId = sources[Number(number) - 1]?.id;
      return sourceId ? { sourceId, start: index, end: index + marker.length } : [];
    },
  );
  return { sources: sources.filter(({ id }) => id && typeof id === 'string'), marks };
}
