import type { ViewNode } from '../../markdown/dom/node.js';
import { patch, type Mounted } from '../../markdown/dom/patch.js';
import { cssOf } from './colors.js';
import type { Row } from './row.js';
import type { Screen } from './screen.js';

/** Rows are drawn in blocks of this many, so that a change lays out one block. */
const BLOCK_ROWS = 10;
/** What drawing costs, counted in characters. */
const ROW_COST = 30;
const SPAN_COST = 15;
export const HEAD_COST = 6000;
export const TAIL_COST = 40_000;

interface Block {
  readonly element: HTMLElement;
  readonly mounted: Mounted[];
  rows: readonly (readonly [row: Row, version: number, end: string])[];
}

const rowsOf = ({ rows }: Screen, block: number) => rows.slice(block * BLOCK_ROWS, (block + 1) * BLOCK_ROWS);

export const blockCount = ({ rows }: Screen) => Math.ceil(rows.length / BLOCK_ROWS);

/** How many blocks fit in `budget`, from `start` on in a direction. The first always does. */
export function blocksWithin(screen: Screen, start: number, direction: 1 | -1, budget: number): number {
  let count = 0;
  for (let block = start; block >= 0 && block < blockCount(screen) && budget > 0; block += direction, count++)
    for (const row of rowsOf(screen, block)) budget -= ROW_COST + row.length + row.spans.length * SPAN_COST;
  return count;
}

function nodesOf(row: Row): ViewNode[] {
  return row.spans.map(({ text, style }) => {
    const css = cssOf(style);
    return css ? { tag: 'span', attributes: { style: css }, children: [text] } : text;
  });
}

/** Keeps a range of a screen's blocks drawn in an element. A block that has not changed is left alone, with any selection in it. */
export class DrawnRows {
  private readonly blocks = new Map<number, Block>();

  constructor(private readonly parent: Element) {}

  draw(screen: Screen, from: number, to: number): void {
    for (const [index, { element }] of this.blocks) {
      if (index >= from && index < to) continue;
      element.remove();
      this.blocks.delete(index);
    }
    let next: Element | null = null;
    for (let index = to - 1; index >= from; index--) {
      const block = this.blocks.get(index) ?? { element: document.createElement('div'), mounted: [], rows: [] };
      this.blocks.set(index, block);
      this.drawBlock(screen, index, block);
      if (!block.element.parentNode) this.parent.insertBefore(block.element, next);
      next = block.element;
    }
  }

  private drawBlock(screen: Screen, index: number, block: Block): void {
    const rows = rowsOf(screen, index).map(
      (row, offset) => [row, row.version, screen.endOf(index * BLOCK_ROWS + offset)] as const,
    );
    const isDrawn = (row: (typeof rows)[0], at: number) =>
      row.every((value, field) => value === block.rows[at]![field]);
    if (rows.length === block.rows.length && rows.every(isDrawn)) return;
    block.rows = rows;
    patch(
      block.element,
      block.mounted,
      rows.flatMap(([row, , end]) => (end ? [...nodesOf(row), end] : nodesOf(row))),
    );
  }
}
