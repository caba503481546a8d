import { SugarHigh, tokenize } from 'sugar-high/core';
import { lang, languages } from 'sugar-high/lang';
import type { Tokenize } from './spans.js';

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

export const tokenizeCode: Tokenize = (source, language) => {
  const id = lang(ALIASES.get(language) ?? language);
  if (!id || id === 'plaintext') return { tokens: [], open: '' };
  if (id === 'diff') return { tokens: source.split(/^/m).map((line) => [line, DIFF_STYLES[line[0]!]]), open: '' };
  const tokens = tokenize(source, languages.find((known) => known.id === id)!.config);
  return { tokens: tokens.map(([type, text]) => [text, STYLES[SugarHigh.TokenTypes[type]!]]), open: openToken(tokens) };
};

function openToken(tokens: [number, string][]): string {
  const [type, text] = tokens.at(-1) ?? [0, ''];
  if (!/^(string|comment)$/.test(SugarHigh.TokenTypes[type]!)) return '';
  // A template literal's backtick is a token of its own.
  const backticks = tokens.filter((token) => token[1] === '`').length;
  return backticks % 2 ? '`' : text;
}
