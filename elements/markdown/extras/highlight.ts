import { SugarHigh, tokenize } from 'sugar-high/core';
import { lang, languages } from 'sugar-high/lang';

/** Text, with the class that colours it. */
export type Span = [text: string, style?: string];

export interface Highlighted {
  readonly spans: Span[];
  /** The start of a comment or string that is still open at the end, to be given with the next piece. */
  readonly carry: string;
}

// Names and signs keep the colour of the text, which saves most of the elements.
const STYLES: Record<string, string | undefined> = {
  keyword: 'keyword',
  string: 'string',
  comment: 'comment',
  class: 'literal',
  entity: 'name',
  property: 'name',
};

const DIFF_STYLES: Record<string, string | undefined> = { '+': 'added', '-': 'removed', '@': 'name' };

/** Colours one piece of a code block. */
export function highlight(code: string, language: string, carry: string): Highlighted {
  const id = lang(language);
  if (!id || id === 'plaintext') return { spans: [[code]], carry: '' };
  if (id === 'diff') return { spans: code.split(/^/m).map((line) => [line, DIFF_STYLES[line[0]!]]), carry: '' };

  const tokens = tokenize(carry + code, languages.find((known) => known.id === id)!.config);
  const spans: Span[] = [];
  let end = -carry.length;
  for (const [type, text] of tokens) {
    const start = Math.max(0, end);
    end += text.length;
    if (end <= start) continue;
    const style = STYLES[SugarHigh.TokenTypes[type]!];
    const last = spans.at(-1);
    // The text is taken from the code itself, so that no fault in a grammar can alter it.
    if (last && last[1] === style) last[0] += code.slice(start, end);
    else spans.push([code.slice(start, end), style]);
  }
  if (end < code.length) spans.push([code.slice(Math.max(0, end))]);
  return { spans, carry: openToken(tokens) };
}

function openToken(tokens: [number, string][]): string {
  const [type, text] = tokens.at(-1) ?? [0, ''];
  if (!/^(string|comment)$/.test(SugarHigh.TokenTypes[type]!)) return '';
  // A template literal's backtick is a token of its own.
  const backticks = tokens.filter((token) => token[1] === '`').length;
  if (backticks % 2) return '`';
  const opening = /^[^\n]{0,40}/.exec(text)![0];
  return text.includes('\n') ? `${opening}\n` : opening;
}
