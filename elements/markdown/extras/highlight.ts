import { SugarHigh, tokenize } from 'sugar-high/core';
import { lang, languages } from 'sugar-high/lang';
import { openingOf, spansOf, type Highlighted, type Span } from './spans.js';

// Names and signs keep the colour of the text, which saves most of the elements.
const STYLES: Record<string, string | undefined> = {
  keyword: 'keyword',
  string: 'string',
  comment: 'comment',
  class: 'literal',
  entity: 'name',
  property: 'name',
};

/** Names that models write, and the nearest language that the library knows. */
const ALIASES = new Map(
  Object.entries({
    javascript: ['mjs', 'cjs'],
    json: ['json5', 'jsonl'],
    shell: ['console', 'fish', 'shellscript'],
    sql: ['mysql', 'postgres', 'postgresql', 'plsql', 'sqlite', 'tsql'],
    cpp: ['arduino', 'cuda', 'h', 'hpp', 'metal'],
    css: ['less', 'sass'],
    glsl: ['hlsl'],
    html: ['svg', 'xaml'],
  }).flatMap(([id, names]) => names.map((name) => [name, id])),
);

const DIFF_STYLES: Record<string, string | undefined> = { '+': 'added', '-': 'removed', '@': 'name' };

/** Colours one piece of a code block. */
export function highlight(code: string, language: string, carry: string): Highlighted {
  const id = lang(ALIASES.get(language) ?? language);
  if (!id || id === 'plaintext') return { spans: [[code]], carry: '' };
  if (id === 'diff') return { spans: code.split(/^/m).map((line) => [line, DIFF_STYLES[line[0]!]]), carry: '' };

  const tokens = tokenize(carry + code, languages.find((known) => known.id === id)!.config);
  const styled = tokens.map(([type, text]): Span => [text, STYLES[SugarHigh.TokenTypes[type]!]]);
  return { spans: spansOf(code, carry, styled), carry: openToken(tokens) };
}

function openToken(tokens: [number, string][]): string {
  const [type, text] = tokens.at(-1) ?? [0, ''];
  if (!/^(string|comment)$/.test(SugarHigh.TokenTypes[type]!)) return '';
  // A template literal's backtick is a token of its own.
  const backticks = tokens.filter((token) => token[1] === '`').length;
  if (backticks % 2) return '`';
  return openingOf(text);
}
