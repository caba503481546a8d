import type { Tokens } from 'marked';
import { h, type ViewNode } from '../dom/node.js';
import type { Block } from '../parse/blocks.js';
import type { DrawContext } from './context.js';
import { GROUP_SIZE } from './groups.js';
import { drawProse } from './prose.js';

/**
 * The browser fits the columns of a table up to this many rows. It measures every row again for each change, so in a
 * longer table the widths are fixed from these rows, and each group of rows is laid out by itself.
 */
const FITTED_ROWS = 2 * GROUP_SIZE;
const CHARACTER_WIDTH = 8.5;
const CELL_PADDING = 24;

/** Widths in pixels. They act as proportions while the table fits, and make it scroll when it does not. */
function estimateWidths(rows: Block[]): string[] {
  return rows[0]!.children.map((_, column) => {
    const lengths = rows.map((row) => {
      const text = row.children[column]?.children[0]!.text ?? '';
      return text.replace(/\]\([^)]*\)|[*`[]/g, '').replace(/[\u2e80-\uffef]/g, '  ').length;
    });
    const longest = Math.max(4, ...lengths);
    // Long text wraps, so it gets less than its share.
    const characters = longest <= 20 ? longest + 1 : Math.min(40, 16 + longest / 4);
    return String(Math.round(characters * CHARACTER_WIDTH + CELL_PADDING));
  });
}

export function drawTable({ token, children: rows }: Block, context: DrawContext): ViewNode {
  const { memo } = context;
  const { align } = token as Tokens.Table;
  const isLong = rows.length > FITTED_ROWS + 1;
  const widths = isLong
    ? memo.ofBlock(rows[FITTED_ROWS]!, 2, '', () => estimateWidths(rows.slice(0, FITTED_ROWS)))
    : [];
  const variant = widths.join();

  function drawRow(row: Block, index: number): ViewNode {
    const startsGroup = index <= 1 || index % GROUP_SIZE === 0;
    // The first row of a group sets its columns, so it has them all.
    const cells = (startsGroup ? align : row.children).map((_, column) => {
      const cell = row.children[column];
      const content = cell ? drawProse(cell, context) : [];
      const attributes = { align: align[column] ?? undefined, width: startsGroup ? widths[column] : undefined };
      return h(!index && content.length ? 'th' : 'td', attributes, content);
    });
    return h('tr', undefined, cells);
  }

  const sections = [h('thead', undefined, [drawRow(rows[0]!, 0)])];
  for (let start = 1, end = GROUP_SIZE; start < rows.length; start = end, end += GROUP_SIZE) {
    const [from, to] = [start, end];
    const draw = () => {
      const drawn = rows.slice(from, to).map((row, i) => memo.ofBlock(row, 0, variant, () => drawRow(row, from + i)));
      return h('tbody', undefined, drawn);
    };
    sections.push(memo.ofBlock(rows[to - 1] ?? rows.at(-1)!, 1, variant, draw));
  }
  const scroller = { class: 'table', role: 'group', 'aria-label': context.text('table'), tabindex: '0', dir: 'auto' };
  return h('div', scroller, [h('table', { part: 'table', class: isLong ? 'long' : undefined }, sections)]);
}
