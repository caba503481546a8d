// Long text is parsed, patched and laid out in pieces, which bounds the work for a token.
// Where a piece ends depends only on the piece itself, so text that arrives later never moves a boundary.

import { LONGEST_FORMULA } from './limits.js';
import { wholeCharacter } from './lines.js';
import { closerOf, DISPLAY_DELIMITER } from './math-delimiters.js';

const CODE_LINES = 16;
const LONGEST_CODE = 4096;

/** Past these lengths, prose is cut at a line break, at the end of a sentence, at a space, and anywhere. */
export const AT_LINE = 1024;
const AT_SENTENCE = 3072;
const AT_SPACE = 5120;
const ANYWHERE = 6144;

const MARKS = new RegExp(
  String.raw`\]\(data:[\w/+;,=.-]*|\\\\|${DISPLAY_DELIMITER}|\*\*|\`+|[[\]()]|[.!?] |[。 \n]`,
  'g',
);

function codeEnd(text: string): number {
  let end = 0;
  for (let lines = 0; lines < CODE_LINES && end < LONGEST_CODE / 2; lines++) {
    const next = text.slice(0, LONGEST_CODE).indexOf('\n', end) + 1;
    if (!next) return wholeCharacter(text, LONGEST_CODE);
    end = next;
  }
  return end;
}

function proseEnd(text: string): number {
  if (text.length <= AT_LINE) return text.length;
  const open = new Set<string>();
  let brackets = 0;
  /** The length of the embedded images so far, which does not count. */
  let embedded = 0;
  /** The closer that display math is waiting for. */
  let closer = '';
  for (const { 0: mark, index } of text.matchAll(MARKS)) {
    if (index - embedded >= ANYWHERE + (closer ? LONGEST_FORMULA : 0)) break;
    const end = index + mark.length;
    if (closer) {
      if (mark === closer) closer = '';
      if (!closer && end - embedded >= ANYWHERE) return end;
    } else if (/[。 \n]$/.test(mark)) {
      const earliest = brackets || open.size || mark === ' ' ? AT_SPACE : mark === '\n' ? AT_LINE : AT_SENTENCE;
      if (end - embedded >= earliest) return end;
    } else if (mark.startsWith('](')) embedded += mark.length;
    else if (mark === '[' || mark === '(') brackets++;
    else if (mark === ']' || mark === ')') brackets = Math.max(0, brackets - 1);
    else if (/^(?:\$\$$|\\[[b])/.test(mark)) closer = closerOf(mark);
    else if (/^[*`]/.test(mark) && !open.delete(mark)) open.add(mark);
  }
  return wholeCharacter(text, ANYWHERE + embedded + (closer ? LONGEST_FORMULA : 0));
}

/** Cuts text into at least one piece. */
export function splitPieces(text: string, isCode: boolean): string[] {
  const pieces = [];
  do {
    const end = isCode ? codeEnd(text) : proseEnd(text);
    pieces.push(text.slice(0, end));
    text = text.slice(end);
  } while (text);
  return pieces;
}
