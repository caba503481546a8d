import type { Lexer, Token } from 'marked';
import { opensFence, readFence } from './fences.js';
import { closesAfterCode, fenceAfterProse } from './inline-fences.js';
import { DETAILS_OPENER, lineAt, marginOf } from './lines.js';

const HEAD = new RegExp(String.raw`^[ \t]*${DETAILS_OPENER}(?:\s*<summary>([^]{0,1000}?)</summary>)?[ \t]*`, 'i');
const CLOSER = '</details>';
const CLOSED_SOON = new RegExp(CLOSER, 'i');
const TAGS = new RegExp(String.raw`\`[^\`]*\`|${DETAILS_OPENER}|${CLOSER}`, 'gi');

export interface DetailsToken {
  readonly type: 'details';
  readonly raw: string;
  /** The opening tags and the summary, as typed. */
  readonly head: string;
  readonly summary: string;
  readonly tokens: Token[];
  readonly closed: boolean;
  /** How many more disclosures are open inside it. */
  readonly unclosedInside: number;
}

/** Finds the `</details>` that closes the element, leaving aside any in code. */
function findCloser(source: string, start: number): { closerAt?: number; unclosedInside: number } {
  let depth = 0;
  for (let position = start; position < source.length;) {
    const line = lineAt(source, position);
    const fenceAt = opensFence(line) ? position : fenceAfterProse(source, position);
    if (fenceAt !== undefined && !CLOSED_SOON.test(source.slice(position, fenceAt))) {
      position = readFence(source, position, lineAt(source, fenceAt), { closesAfterCode }).end + 1;
      continue;
    }
    const firstWord = line.search(/[a-z]/i);
    for (const { 0: tag, index } of line.matchAll(TAGS)) {
      if (tag.startsWith('</') && !depth--) return { closerAt: position + index, unclosedInside: 0 };
      // A sentence that only names the tag opens nothing.
      if (/^<d/i.test(tag) && (index < firstWord || CLOSED_SOON.test(line.slice(index, index + 1000)))) depth++;
    }
    position += line.length + 1;
  }
  return { unclosedInside: depth };
}

/** A `<details>` element. One that is not closed takes the rest of the text, since its closer may be yet to come. */
export function tokenizeDetails(source: string, lexer: Lexer): DetailsToken | undefined {
  const [head, summary = ''] = HEAD.exec(source) ?? [];
  // A sentence about the tag starts with it too: "<details> makes a disclosure".
  if (!head || (!summary && /^[^<\n]/.test(source.slice(head.length)) && !/<\/details>/i.test(lineAt(source))))
    return undefined;
  const { closerAt, unclosedInside } = findCloser(source, head.length);
  const body = source.slice(head.length, closerAt);
  // Models indent the content as they would in HTML, and do not mean it as code.
  const margin = marginOf(/\n([ \t]*\S)/.exec(body)?.[1] ?? '');
  return {
    type: 'details',
    raw: closerAt === undefined ? source : source.slice(0, closerAt + CLOSER.length),
    head,
    summary,
    tokens: lexer.blockTokens(margin ? body.replaceAll(`\n${margin}`, '\n') : body, []),
    closed: closerAt !== undefined,
    unclosedInside,
  };
}
