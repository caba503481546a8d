import type { Block } from './blocks.js';
import type { ParagraphToken } from './lexer.js';
import { AT_LINE, splitPieces } from './pieces.js';

/** A line with a letter at its start, or right after its emphasis, stays prose. Only a definition spans such lines. */
const PROSE = /^(?!\[)(?:[^]*\n)?[*_]*[a-z\xc0-\u1fff\u3040-\ud7ff][^\n]*$/i;
/** What can end a line, make it a table's header, open a formula or close a `<details>`. */
const STRUCTURAL = /[\n|$\\[}>]/;
const MAY_CLOSE_FENCE = /^[ \t>]*[`~]/m;
/** A line that may yet close the fence is held back. The last line break is dropped, unless its line is empty. */
const UNSHOWN_END = /(?<!\n)\n[ \t>]*$|(?<=\n\n)[ \t>]+$/;

function extendPieces({ kind, children, token }: Block, added: string, depth: number): Block[] | undefined {
  const piece = children.at(-1)!;
  const shown = piece.text.trimEnd();
  const text = shown + added;
  const isCode = kind === 'code';
  // The lines of a fence that is indented, or inside another block, have more than code at their start.
  const stays = isCode
    ? shown && depth === 1 && /^[`~]/.test(token!.raw) && !MAY_CLOSE_FENCE.test(text)
    : kind === 'paragraph' && text.length <= AT_LINE && !STRUCTURAL.test(added) && PROSE.test(shown);
  // A line of prose or of code may end in the marks of a fence.
  if (!stays || text.includes('```')) return undefined;
  const texts = isCode ? splitPieces(text.replace(UNSHOWN_END, ''), true) : [text];
  return children.slice(0, -1).concat(texts.map((text) => ({ ...piece, text })));
}

/**
 * The open blocks of a stream with more at their end, if that cannot change their structure: more words on a line of
 * prose, or more code in a fence. `added` is all that follows the last character that they show, other than white space.
 */
export function extend(block: Block, added: string, depth = 0): Block | undefined {
  const last = block.children.at(-1);
  // What follows a definition may yet become its title.
  if (!last?.open || last.kind === 'footnote' || block.children.at(-2)?.kind === 'def') return undefined;
  // More words can turn a line of display math into prose, or the other way round.
  if (block.children.slice(-2).some(({ token }) => (token as ParagraphToken | undefined)?.inFormula)) return undefined;
  const inner = last.kind !== 'piece' && extend(last, added, depth + 1);
  const children = inner === false ? extendPieces(block, added, depth) : inner && block.children.with(-1, inner);
  return children && { ...block, children };
}
