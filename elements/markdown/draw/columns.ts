// Estimates the widths of a table's cells and columns from their text, in em, without asking the browser.
import type { Block } from '../parse/blocks.js';

/** A cell up to this wide stays on one line. A wider one wraps, down to this width. */
const READABLE_WIDTH = 9;
const WIDEST_PROSE = 22;
const CELL_PADDING = 1.75;
const LONGEST_MEASURED = 512;

const MARKUP = /\]\([^)\s]*\)|[*`[]/g;
const CJK = /[\u2e80-\uffef]/g;
const WIDE_LETTER = /[A-Zmw@%&#+=~<>]/g;
/** Digits and signs with at most a short unit, such as `1 234 567 kWh` or `2024-01-15 10:30`. */
const NUMBER = /^(?:\p{L}{0,3}\P{L}*\d\P{L}*\p{L}{0,3})$/u;

export interface CellSize {
  /** Whether it stays on one line: a short text, a number, an address or another single word. */
  readonly unbroken: boolean;
  /** The width that a column of fixed width gives it. */
  readonly width: number;
}

/** On the generous side, for a wide font. */
function widthOfText(text: string): number {
  return 0.64 * text.length + 0.36 * (text.match(CJK)?.length ?? 0) + 0.2 * (text.match(WIDE_LETTER)?.length ?? 0);
}

function estimate(source: string): CellSize {
  const text = source.slice(0, LONGEST_MEASURED).replace(MARKUP, '');
  const width = widthOfText(text);
  if (width <= READABLE_WIDTH) return { unbroken: true, width: Math.ceil(width + CELL_PADDING) };
  const words = text.split(/\s|<br ?\/?>|[\u2e80-\uffef]/);
  const unbroken = (words.length === 1 && source.length <= LONGEST_MEASURED) || (text.length < 40 && NUMBER.test(text));
  // Long text wraps, so it gets less than its share.
  const wrapped = () => Math.max(Math.min(WIDEST_PROSE, width, READABLE_WIDTH + width / 4), ...words.map(widthOfText));
  return { unbroken, width: Math.ceil((unbroken ? width : wrapped()) + CELL_PADDING) };
}

const sizes = new WeakMap<Block, CellSize>();

export function sizeOf(cell: Block): CellSize {
  if (!sizes.has(cell)) sizes.set(cell, estimate(cell.children[0]!.text));
  return sizes.get(cell)!;
}

/** The greatest of each column's widths. Lists may differ in length. */
export function widest(lists: readonly (readonly number[])[]): number[] {
  const widths: number[] = [];
  for (const list of lists) list.forEach((width, column) => (widths[column] = Math.max(widths[column] ?? 0, width)));
  return widths;
}
