// Estimates the browser's work for blocks, in elements, before any is made.
import type { Block } from './blocks.js';

/** Each of these may start an inline element. */
const INLINE_MARKS = /\$[^$\n]*\$|[*_~`]{1,2}|!\[|[$[<&@\n]|\\[([b]|:\/\/|www\./g;
const DELIMITED_MATH = /\$\$|\\[([b]/;
/** Scripts that are shaped or reordered, from Hebrew to Khmer, take far longer to lay out. */
const COMPLEX_SCRIPT = /[\u0590-\u17ff]/;

/** How many characters of each kind weigh as much as one element. */
const CHARACTERS = { math: 4, colouredCode: 16, complexScript: 24, other: 100 };
const IMAGE_WEIGHT = 6;
/** The frames of these blocks are several elements, and those of code and tables hold a button. */
const FRAME_WEIGHTS: Partial<Record<Block['kind'], number>> = {
  code: 20,
  table: 20,
  blockquote: 4,
  details: 4,
  footnote: 4,
  def: 3,
  list_item: 1.5,
  row: 2,
};

function weightOfPiece(text: string, parent: Block): number {
  const layout = text.length / (COMPLEX_SCRIPT.test(text) ? CHARACTERS.complexScript : CHARACTERS.other);
  if (parent.kind === 'code') {
    const { lang } = parent.token as { lang?: string };
    return 2 + layout + (lang ? text.length / (/^math$/i.test(lang) ? CHARACTERS.math : CHARACTERS.colouredCode) : 0);
  }
  let weight = layout + (DELIMITED_MATH.test(text) ? text.length / CHARACTERS.math : 0);
  for (const mark of text.match(INLINE_MARKS) ?? []) {
    if (mark[0] === '$') weight += mark.length / CHARACTERS.math;
    weight += mark === '![' ? IMAGE_WEIGHT : 1;
  }
  return weight;
}

/** The weight of some of a block's children, with all that is in them. */
export function weightOf(children: readonly Block[], parent: Block): number {
  let weight = 0;
  for (const child of children) {
    if (child.kind === 'piece') weight += weightOfPiece(child.text, parent);
    else weight += (FRAME_WEIGHTS[child.kind] ?? 1) + weightOf(child.children, child);
  }
  return weight;
}
