// Estimates how many elements blocks need, before any is made. The browser's time follows that number.
import type { Block } from './blocks.js';
import { MAX_WEIGHT, TooComplex } from './limits.js';

/** Each of these may start an inline element. A formula counts by its length as well. */
const INLINE_MARKS = /\$[^$\n]*\$|[*_~`]{1,2}|[$[<&@\n]|\\[([b]|:\/\/|www\./g;
const DISPLAY_MATH = /\$\$|\\[([b]/;
const CHARACTERS_PER_MATH_ELEMENT = 4;

/** The frames of these blocks are several elements, and a code block's holds a button. */
const FRAME_WEIGHTS: Partial<Record<Block['kind'], number>> = { code: 20, table: 6, details: 4, footnote: 3, row: 2 };

function weightOfText(text: string): number {
  let weight = DISPLAY_MATH.test(text) ? text.length / CHARACTERS_PER_MATH_ELEMENT : 0;
  for (const mark of text.match(INLINE_MARKS) ?? [])
    weight += mark[0] === '$' ? 1 + mark.length / CHARACTERS_PER_MATH_ELEMENT : 1;
  return weight;
}

export function weightOf({ kind, text, children, token }: Block): number {
  if (kind === 'piece') return weightOfText(text);
  const isMath = kind === 'code' && /^math$/i.test((token as { lang?: string }).lang ?? '');
  let weight = FRAME_WEIGHTS[kind] ?? 1;
  for (const child of children) {
    if (kind !== 'code') weight += weightOf(child);
    else weight += isMath ? child.text.length / CHARACTERS_PER_MATH_ELEMENT : 1;
  }
  return weight;
}

export function checkWeight(weight: number): void {
  if (weight > MAX_WEIGHT) throw new TooComplex();
}
