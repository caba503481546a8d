// Estimates the browser's work for blocks, in elements, before any is made.
import type { Block } from './blocks.js';

/** Each of these may start an inline element. */
const INLINE_MARKS = /\[\d[\d, ]*\]|[*_~`]{1,2}|!\[|[$[<&@\n]|\\[([b]|:\/\/|www\./g;
/** What may be a formula, from its opener to its closer. */
const FORMULA =
  /\$\$[^]*?\$\$|\$[^$\n]*\$|\\[([](?:[^\\]|\\[^([])*?\\[)\]]|\\begin(?:(?!\\begin)[^])*?\\end|\\boxed\{.*\}/g;
/** What is left of a formula whose environments or brackets are nested. */
const REST_OF_FORMULA = /\\(?:end|\])/;
/** Each opener without a closer has the rest of its piece searched. */
const OPENER = /\\[([b]/;
/** Scripts that are shaped or reordered, from Hebrew to Khmer, take far longer to lay out. */
const COMPLEX_SCRIPT = /[\u0590-\u17ff]/;

/** How many characters of each kind weigh as much as one element. */
const CHARACTERS = { math: 2, unclosedMath: 4, colouredCode: 16, complexScript: 24, other: 100 };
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

/** A command may stand for several symbols. */
const weightOfFormula = (tex: string) => tex.length / CHARACTERS.math + tex.split('\\').length - 1;

function weightOfPiece(text: string, parent: Block): number {
  const layout = text.length / (COMPLEX_SCRIPT.test(text) ? CHARACTERS.complexScript : CHARACTERS.other);
  if (parent.kind === 'code') {
    const { lang } = parent.token as { lang?: string };
    if (lang?.toLowerCase() === 'math') return 2 + layout + weightOfFormula(text);
    return 2 + layout + (lang ? text.length / CHARACTERS.colouredCode : 0);
  }
  let weight = layout;
  const prose = text.replace(FORMULA, (formula) => {
    weight += weightOfFormula(formula);
    return '';
  });
  if (REST_OF_FORMULA.test(prose)) weight += weightOfFormula(prose);
  else if (OPENER.test(prose)) weight += prose.length / CHARACTERS.unclosedMath;
  // Each number of a marker such as `[1, 2]` may become a link.
  for (const mark of text.match(INLINE_MARKS) ?? []) weight += mark === '![' ? IMAGE_WEIGHT : mark.split(',').length;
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
