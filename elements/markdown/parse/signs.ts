// Signs and prompts at the start of a line, which Markdown would take for markers.
import type { Lexer, Token, Tokens } from 'marked';
import { opensFence } from './fences.js';
import { lineAt, lineEnd } from './lines.js';

/** A sign before a number or before its explanation. A list or a quote would have the same marker on its next line. */
const SIGN_IN_ITEM = /^([-+*>]) +(?!\d+[.)]\s)(?:\$?\d|[:=])(?![^\n]*\n *\1)/;
/** A quote that is three deep goes on with a line that is less deep. */
const PROMPT = /^ {0,3}>>> +\S(?![^\n]*\n *(?!>>>)>)/;

/** The blocks of a list item such as `- > 5` or `- + 3`. */
export function lexSignedItem(text: string, lexer: Lexer): Token[] | undefined {
  if (!SIGN_IN_ITEM.test(text)) return undefined;
  const first = lexer.options.tokenizer!.paragraph(text)!;
  return lexer.blockTokens(text.slice(first.raw.length), [first]);
}

/** A session at Python's prompt is code up to the next blank line or fence. */
export function tokenizePrompt(source: string): Tokens.Code | undefined {
  if (!PROMPT.test(source)) return undefined;
  let end = lineEnd(source, 0);
  while (lineAt(source, end + 1).trim() && !opensFence(source, end + 1)) end = lineEnd(source, end + 1);
  const raw = source.slice(0, end);
  return { type: 'code', raw, text: raw, codeBlockStyle: 'indented' };
}
