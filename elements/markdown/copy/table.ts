import { h } from '../dom/node.js';
import { toHtml, toPortable, toText } from './portable.js';
import { readElement } from './read.js';

/** With any sign, currency, grouping, exponent or percent sign. */
const NUMBER = /^[-+−]?\p{Sc}? ?(?:\d[\d,.' ]*|\.\d+)(?:e[-+]?\d+)? ?[%\p{Sc}]?$/iu;
/** A spreadsheet would evaluate it. Dashes alone, as in an empty cell, are only text. */
const FORMULA = /^(?:[=@＝＠]|[-+－＋](?![-+\s]*$))/;

function textOfCell(cell: Element): string {
  const text = toText(toPortable(readElement(cell)))
    .replace(/\s+/g, ' ')
    .trim();
  if (NUMBER.test(text)) return text.replace('−', '-');
  return FORMULA.test(text) ? `'${text}` : text;
}

/** Each row has every column. */
function cellsOf(table: HTMLTableElement): string[][] {
  const rows = [...table.rows].map((row) => [...row.cells].map(textOfCell));
  return rows.map((row) => rows[0]!.map((_, column) => row[column] ?? ''));
}

/** Tab-separated values. A quote at the start of a cell would otherwise open a field that runs on into the next cells. */
export function tableAsText(table: HTMLTableElement): string {
  const quote = (cell: string) => (cell.startsWith('"') ? `"${cell.replaceAll('"', '""')}"` : cell);
  return cellsOf(table)
    .map((row) => row.map(quote).join('\t'))
    .join('\n');
}

export function tableAsHtml(table: HTMLTableElement): string {
  const rows = cellsOf(table).map((row, index) =>
    h(
      'tr',
      {},
      row.map((cell) => h(index ? 'td' : 'th', {}, [cell])),
    ),
  );
  return toHtml([h('table', {}, rows)]);
}
