// OpenAI's annotations of a text, which OpenRouter and others send too.

import type { SourcePart } from '../../../runtime/model/parts.js';
import type { CitationMark, Citations } from './citations.js';

export interface Annotation {
  readonly url?: string;
  readonly title?: string;
  readonly content?: string;
  readonly file_id?: string;
  readonly filename?: string;
  readonly start_index?: number;
  readonly end_index?: number;
  readonly index?: number;
  /** Chat completions put the fields in here. */
  readonly url_citation?: Annotation;
}

/** The link that a model writes where it cites: `([example.com](https://…))`, or `[[1]](https://…)`. */
const WRITTEN_CITATION = /^(?:\(\[[^\]]*\]\(\S+\)\)|\[\[\d+\]\]\(\S+\))$/;

/** The API counts code points, and a string's indices count UTF-16 units. */
function unitIndices(text: string): number[] {
  const indices = [0];
  for (const character of text) indices.push(indices.at(-1)! + character.length);
  return indices;
}

export function citationsOf(annotations: readonly Annotation[], text: string): Citations {
  const sources = new Map<string, SourcePart>();
  const marks: CitationMark[] = [];
  const indices = annotations.length ? unitIndices(text) : [];
  for (const annotation of annotations) {
    const { url, title, content, file_id, filename, start_index, end_index, index } =
      annotation?.url_citation ?? annotation ?? {};
    const sourceId = url ?? file_id;
    if (!sourceId) continue;
    sources.set(sourceId, { type: 'source', id: sourceId, url, title: title ?? filename, snippet: content });
    // A server that does not know the place sends 0.
    const end = indices[end_index ?? index ?? 0];
    if (!end) continue;
    const start = indices[start_index ?? -1] ?? end;
    // The place of a file that the model links to is inside that link, where a mark would break it.
    if (text.startsWith('sandbox:', start)) continue;
    marks.push({ sourceId, start: WRITTEN_CITATION.test(text.slice(start, end)) ? start : end, end });
  }
  return { sources: [...sources.values()], marks };
}
