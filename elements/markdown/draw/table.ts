import type { GhostCopyButton } from '../../controls/copy-button/copy-button.js';
import { tableAsHtml, tableAsText } from '../copy/table.js';
import { h, type ViewNode } from '../dom/node.js';
import type { Block } from '../parse/blocks.js';
import type { TableToken } from '../parse/tables.js';
import { sizeOf, widest } from './columns.js';
import type { DrawContext } from './context.js';
import { GROUP_SIZE } from './groups.js';
import type { Memo } from './memo.js';
import { drawProse } from './prose.js';

/**
 * The browser fits the columns of a table up to this many rows. It measures every row again for each change, so in a
 * longer table the widths are estimated, and each group of rows is laid out by itself.
 */
const FITTED_ROWS = 2 * GROUP_SIZE;
/** A short row gets this many empty cells at most, or one wide row would multiply the cost of all the others. */
const MAX_PADDING = 3;
/** What the memo keeps for a row: its drawing and widths, and those of the group that it ends. */
const [ROW, GROUP, GROUP_WIDTHS, ROW_WIDTHS] = [0, 1, 2, 3];

const FRAME = { class: 'table-frame', dir: 'auto' };

/** An address, or a number such as a date, at whose hyphens or slashes a browser would wrap. */
const BREAKABLE_WORD = /((?:https?:\/\/|www\.)[!-~]+|[\w.+-]{1,64}@[\w.-]+|\d[\d.,:]{0,30}(?:[-–/]\d[\d.,:]*)+)/;
const UNBROKEN = { class: 'unbroken' };

/** Keeps the numbers and addresses in a cell's prose from wrapping. */
function keepWordsWhole(node: ViewNode): ViewNode[] {
  if (typeof node !== 'string')
    return [node.attributes.part === 'math' ? node : { ...node, children: node.children.flatMap(keepWordsWhole) }];
  return node
    .split(BREAKABLE_WORD)
    .flatMap((part, index): ViewNode[] => (index % 2 ? [h('span', UNBROKEN, [part])] : part ? [part] : []));
}

/** The rows in groups: the header alone, and then up to each multiple of the group size. */
function groupRows(rows: Block[]): Block[][] {
  const groups = [rows.slice(0, 1)];
  for (let start = 1, end = GROUP_SIZE; start < rows.length; start = end, end += GROUP_SIZE)
    groups.push(rows.slice(start, end));
  return groups;
}

/** Each parse makes the last rows of a stream anew, so what is made of a finished row is remembered by its text too. */
function ofRow<Value>(row: Block, slot: number, variant: string, memo: Memo, make: () => Value): Value {
  if (row.open) return make();
  return memo.ofBlock(row, slot, variant, () => {
    let key = String(slot);
    for (const { children: pieces } of row.children) {
      if (pieces.length > 1 || pieces[0]!.anchors) return make();
      key += `\n${pieces[0]!.text}`;
    }
    return memo.ofText(key, variant, make);
  });
}

/** A cell that is still arriving may hold the source of a link, so it has no say in the widths. */
const widthsOf = (row: Block) => row.children.map((cell) => (cell.open ? 0 : sizeOf(cell).width));

function copyOwnTable(button: Element): void {
  const table = () => button.parentElement!.querySelector('table')!;
  (button as GhostCopyButton).text = () => tableAsText(table());
  (button as GhostCopyButton).html = () => tableAsHtml(table());
}

export function drawTable({ token, children: rows }: Block, context: DrawContext): ViewNode {
  const { memo } = context;
  const { align } = token as TableToken;
  const isLong = rows.length > FITTED_ROWS + 1;
  const groups = groupRows(rows);
  const measure = (group: Block[]) => widest(group.map((row) => ofRow(row, ROW_WIDTHS, '', memo, () => widthsOf(row))));
  const widths = widest(groups.map((group) => memo.ofBlock(group.at(-1)!, GROUP_WIDTHS, '', () => measure(group))));
  // Spare room is shared by percentages, since WebKit would share it by each group's own content.
  const total = widths.reduce((sum, width) => sum + width, 0);
  const columns = `${widths.length} ${align.join()}`;
  const sizing = `${columns} ${isLong ? widths.join() : ''}`;

  /** The first row of a group has every column, and in a long table it sets their widths. */
  function drawRow(row: Block, startsGroup: boolean): ViewNode {
    const count = startsGroup ? widths.length : row.children.length + MAX_PADDING;
    const cells = widths.slice(0, count).map((width, column) => {
      const cell = row.children[column];
      const wraps = cell && !sizeOf(cell).unbroken;
      const content = cell ? drawProse(cell, context, wraps ? keepWordsWhole : undefined) : [];
      const attributes = {
        align: align[column],
        class: wraps ? 'wraps' : undefined,
        style: isLong && startsGroup ? `width:${(100 * width) / total}%;min-width:${width}em` : undefined,
      };
      return h(row === rows[0] && content.length ? 'th' : 'td', attributes, content);
    });
    return h('tr', undefined, cells);
  }

  function drawGroup(group: Block[], tag: string): ViewNode {
    const drawn = group.map((row, index) =>
      ofRow(row, ROW, index ? columns : `${tag} ${sizing}`, memo, () => drawRow(row, !index)),
    );
    return h(tag, undefined, drawn);
  }

  const sections = groups.map((group, index) =>
    memo.ofBlock(group.at(-1)!, GROUP, sizing, () => drawGroup(group, index ? 'tbody' : 'thead')),
  );
  const scroller = { class: 'table', role: 'group', 'aria-label': context.text('table'), tabindex: '0' };
  const table = h('table', { part: 'table', class: isLong ? 'long' : undefined }, sections);
  const copy = h('ghost-copy-button', { label: context.text('copyTable'), exportparts: 'copy-button' });
  return h('div', FRAME, [h('div', scroller, [table]), { ...copy, setUp: copyOwnTable }]);
}
