import { isFormulaArriving, matchFormula } from './formulas.js';
import { LONGEST_FORMULA, MAX_COLUMNS, TooComplex } from './limits.js';
import { countLines, DELIMITER_CHARACTER, endsText, lineAt, lineEnd, matcherOf } from './lines.js';

const DELIMITER_ROW = new RegExp(`${DELIMITER_CHARACTER}+(?=\n|$)`, 'y');
const CELL_MARKS = /\\[\\|$`]|\\[([b]|[|$[]|`+/g;
/** Each try reads ahead, so a row of thousands of stray dollars has only its first ones tried. */
const MAX_SPANS_PER_ROW = 4 * MAX_COLUMNS;

const isBlank = matcherOf(String.raw`[ \t]*\n`);
const isFramedRow = matcherOf(String.raw`[ \t]*\|.*\|[ \t]*(?:\n|$)`);

/** Lines count from the header. A row's first line is the blank one above it, if there is one. */
type Row = [cells: string[], line: number, firstLine: number];

export interface TableToken {
  readonly type: 'table';
  readonly raw: string;
  readonly align: ('left' | 'center' | 'right' | undefined)[];
  /** The header comes first. Rows may differ in length. */
  readonly rows: Row[];
}

/** The code span, link or formula at a position of a row. */
function spanAt(row: string, index: number, mark: string, math: boolean): string | undefined {
  const source = row.slice(index, index + LONGEST_FORMULA);
  if (mark[0] === '`') return /^(`+)[^`](?:.*?[^`])??\1(?!`)/.exec(source)?.[0];
  if (mark === '[') return /^\[[^[\]]+\]\([^\s()]+\)/.exec(source)?.[0];
  return math ? matchFormula(source, row.slice(Math.max(0, index - 2), index))?.raw : undefined;
}

/** In a formula, a pair of `\|` is a norm. Anywhere else it is an escaped pipe. */
function unescapePipes(span: string): string {
  const parts = span.split('\\|');
  return /^[$\\]/.test(span) && parts.length % 2 ? span : parts.join('|');
}

/** Splits a row at the pipes that are neither escaped nor inside code, a link or a formula. */
function splitAroundSpans(row: string, math: boolean): string[] {
  const cells: string[] = [];
  let cell = '';
  let position = 0;
  let tries = MAX_SPANS_PER_ROW;
  for (const { 0: mark, index } of row.matchAll(CELL_MARKS)) {
    if (index < position) continue;
    const span = mark.endsWith('|') || tries-- <= 0 ? mark : (spanAt(row, index, mark, math) ?? mark);
    cell += row.slice(position, index);
    position = index + span.length;
    if (span === '|') {
      cells.push(cell);
      cell = '';
    } else {
      cell += unescapePipes(span);
    }
  }
  return [...cells, cell + row.slice(position)];
}

/** Trims the cells, and drops the empty ones outside a row's first and last pipes. */
function trimCells(parts: string[]): string[] {
  const cells = parts.map((part) => part.trim());
  if (cells.length > 1 && !cells[0]) cells.shift();
  if (cells.length > 1 && !cells.at(-1)) cells.pop();
  if (cells.length > MAX_COLUMNS) throw new TooComplex();
  return cells;
}

function splitRow(row: string, columns: number, math: boolean): string[] {
  if (!/[\\$`[]/.test(row)) return trimCells(row.split('|'));
  const cells = trimCells(splitAroundSpans(row, math));
  if (cells.length >= columns || !row.trimEnd().endsWith('|')) return cells;
  // A lone backtick or dollar in each of two cells only looks like a span.
  const parts = row.trim().split(/(?<!\\)\|/);
  return parts.length === columns + (parts[0] ? 1 : 2)
    ? trimCells(parts.map((part) => part.replaceAll('\\|', '|')))
    : cells;
}

/** The start of the next line, or of a row with a pipe at each end that one blank line keeps apart from it. */
function nextRowStart(source: string, position: number): number {
  const next = lineEnd(source, position) + 1;
  if (!isBlank(source, next)) return next;
  const afterBlank = lineEnd(source, next) + 1;
  return isFramedRow(source, afterBlank) ? afterBlank : next;
}

/** Whether the line at `start` is a header with a delimiter row under it. The row may have the wrong number of cells. */
export function startsTable(source: string, start = 0): boolean {
  const rowStart = nextRowStart(source, start);
  DELIMITER_ROW.lastIndex = rowStart;
  const row = DELIMITER_ROW.exec(source)?.[0];
  // A plus sign with a space beside it is the corner of a drawn box.
  if (!row || !/[-–—=]/.test(row) || / \+|\+ /.test(row)) return false;
  // After a blank line, `| - | - |` is a row of empty values.
  if (rowStart > lineEnd(source, start) + 1) return row.includes('--') && isFramedRow(source, start);
  const hasPipe = lineAt(source, start).includes('|');
  return row.includes('|') ? hasPipe || /^\s*\|?[^|]*\|?\s*$/.test(row) : hasPipe && row.includes(':');
}

function alignOf(delimiter: string): TableToken['align'][number] {
  if (delimiter.endsWith(':')) return delimiter.startsWith(':') ? 'center' : 'right';
  return delimiter.startsWith(':') ? 'left' : undefined;
}

export function tokenizeTable(source: string, math: boolean): TableToken | undefined {
  if (!startsTable(source)) return undefined;
  const headerLine = lineAt(source);
  const delimiterStart = nextRowStart(source, 0);
  const delimiterLine = lineAt(source, delimiterStart);
  const align = trimCells(delimiterLine.split('|')).map(alignOf);
  const header = splitRow(headerLine, align.length, math);
  const rows: Row[] = [[header, 0, 0]];
  let end = delimiterStart + delimiterLine.length;
  let lineNumber = countLines(source.slice(0, end));
  while (end < source.length) {
    const start = nextRowStart(source, end);
    const isApart = start > end + 1;
    if (endsText(source, start) || (isApart && startsTable(source, start))) break;
    const line = lineAt(source, start);
    // A line without any pipe is the prose after the table.
    if (!line.includes('|')) break;
    const firstLine = lineNumber + 1;
    lineNumber = firstLine + Number(isApart);
    rows.push([splitRow(line, header.length, math), lineNumber, firstLine]);
    end = start + line.length;
  }
  return { type: 'table', raw: source.slice(0, end), align, rows };
}

/** A table's row without its last pipe, and without any pipe of a code span or formula that is still arriving. */
export function withoutUndecidedCell(row: string, math: boolean): string {
  let position = 0;
  for (const { 0: mark, index } of row.matchAll(/`[^`]*`?|[$\\]/g)) {
    if (index < position) continue;
    if (mark[0] === '`') {
      if (!/.`$/.test(mark)) return row.slice(0, index) + mark.split('|')[0]!;
      continue;
    }
    const [rest, before] = [row.slice(index), row.slice(0, index)];
    position = index + ((math && matchFormula(rest, before)?.raw.length) || 0);
    if (math && position === index && !/\s\|\s/.test(rest) && isFormulaArriving(rest, before)) return before;
  }
  return row.replace(/(?<!\\)\|\s*$/, '');
}
