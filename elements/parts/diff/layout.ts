import type { Steps } from '../value/paced-work.js';
import { STEP, type CodeLine, type DiffLine, type FileLine, type TextLine } from './model.js';
import { pairLines } from './pair-lines.js';

/** Unchanged lines that stay in sight on each side of a change, and the fewest that are worth folding. */
const CONTEXT = 3;
const MIN_FOLD = 4;
/** A longer line goes on in further rows, so that no row is slow to draw. */
export const ROW_LENGTH = 2000;
/** What drawing costs, counted in characters. */
const ROW_COST = 100;
export const BLOCK_COST = 4000;
const HEAD_COST = 50_000;
const TAIL_COST = 12_000;

/** A line, or a piece of a long one. */
export interface Cell {
  readonly line: CodeLine | TextLine;
  readonly text: string;
  readonly isFirst: boolean;
  readonly isLast: boolean;
  /** The line that this one replaces, or is replaced by. */
  readonly partner?: CodeLine;
}

/** What takes the whole width, or the two sides of a split view. */
export type Row = FileLine | { kind: 'whole'; cell: Cell } | { kind: 'sides'; old?: Cell; new?: Cell };

/** Rows that are drawn together. Its key lasts while a patch grows. */
export interface Block {
  readonly kind: 'block';
  readonly key: string;
  readonly rows: Row[];
  cost: number;
}

/** What the reader can open: unchanged lines, or the middle of a long diff. */
export interface Fold {
  readonly kind: 'unchanged' | 'middle';
  readonly key: string;
  readonly sections: readonly Section[];
  readonly lineCount?: number;
}

export type Section = Block | Fold;

export interface Layout {
  readonly sections: readonly Section[];
  readonly fileCount: number;
  /** The file of a diff that has only one, and starts with it. It has no row. */
  readonly onlyFile?: FileLine;
  readonly added: number;
  readonly removed: number;
  /** How many digits the longest line number has. */
  readonly digits: number;
  readonly isSplit: boolean;
}

function cellsOf(line: CodeLine | TextLine | undefined, partner?: CodeLine): Cell[] {
  const cells: Cell[] = [];
  for (let start = 0, end; line && (!start || start < line.text.length); start = end) {
    end = start + ROW_LENGTH;
    if ((line.text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    cells.push({ line, partner, text: line.text.slice(start, end), isFirst: !start, isLast: end >= line.text.length });
  }
  return cells;
}

const wholeRows = (cells: Cell[]) => cells.map((cell): Row => ({ kind: 'whole', cell }));

function sideRows(old: Cell[], fresh: Cell[]): Row[] {
  return (old.length > fresh.length ? old : fresh).map((_, at) => ({ kind: 'sides', old: old[at], new: fresh[at] }));
}

/** The rows of removed lines and of the added lines that follow them. */
function* changeRows(removed: readonly CodeLine[], added: readonly CodeLine[], isSplit: boolean): Generator<Row> {
  const partnerOf = pairLines(removed, added);
  const cells = (line: CodeLine | undefined) => cellsOf(line, line && partnerOf.get(line));
  if (isSplit) {
    // A line without a partner stands alone, so that partners share a row.
    for (let [old, fresh] = [0, 0]; old < removed.length || fresh < added.length;) {
      const isAlone = (line?: CodeLine) => !!line && !partnerOf.has(line);
      const [takesOld, takesNew] = [!isAlone(added[fresh]), !isAlone(removed[old])];
      yield* sideRows(takesOld ? cells(removed[old++]) : [], takesNew ? cells(added[fresh++]) : []);
    }
  } else for (const line of [...removed, ...added]) yield* wholeRows(cells(line));
}

function* plainRows(lines: readonly DiffLine[], isSplit: boolean): Generator<Row> {
  for (const line of lines) {
    if (line.kind === 'file') yield line;
    else yield* isSplit && line.kind === 'context' ? sideRows(cellsOf(line), cellsOf(line)) : wholeRows(cellsOf(line));
  }
}

function cellsIn(row: Row): (Cell | undefined)[] {
  return row.kind === 'file' ? [] : row.kind === 'whole' ? [row.cell] : [row.old, row.new];
}

/** Adds rows to the last block, and starts another whenever that is full. */
function* addRows(sections: Section[], rows: Iterable<Row>, prefix = ''): Steps {
  for (const row of rows) {
    let block = sections.at(-1);
    if (block?.kind !== 'block' || block.cost >= BLOCK_COST) {
      sections.push((block = { kind: 'block', key: `${prefix}${sections.length}`, rows: [], cost: 0 }));
      yield;
    }
    block.rows.push(row);
    block.cost += cellsIn(row).reduce((cost, cell) => cost + (cell?.text.length ?? 0), ROW_COST);
  }
}

/** How many sections fit in `budget`. */
function countWithin(sections: readonly Section[], budget: number): number {
  const index = sections.findIndex((section) => (budget -= section.kind === 'block' ? section.cost : ROW_COST) < 0);
  return index < 0 ? sections.length : index + 1;
}

function foldMiddle(sections: Section[]): Section[] {
  const start = countWithin(sections, HEAD_COST);
  const end = sections.length - countWithin(sections.toReversed(), TAIL_COST);
  if (end - start < 2) return sections;
  const middle: Fold = { kind: 'middle', key: 'middle', sections: sections.slice(start, end) };
  return [...sections.slice(0, start), middle, ...sections.slice(end)];
}

function* summarize(lines: readonly DiffLine[]): Steps<Omit<Layout, 'sections' | 'isSplit'>> {
  const counts = { file: 0, added: 0, removed: 0, context: 0, hunk: 0, note: 0 };
  let highest = 0;
  for (const [index, line] of lines.entries()) {
    counts[line.kind]++;
    if ('oldNumber' in line) highest = Math.max(highest, line.oldNumber ?? 0, line.newNumber ?? 0);
    if (index % STEP === STEP - 1) yield;
  }
  const { file: fileCount, added, removed } = counts;
  const onlyFile = fileCount === 1 && lines[0]!.kind === 'file' ? lines[0] : undefined;
  return { fileCount, onlyFile, added, removed, digits: highest && String(highest).length };
}

/** Arranges a diff's lines in rows, and those in blocks and folds. `showsContext` leaves unchanged lines unfolded. */
export function* layOut(lines: readonly DiffLine[], isSplit: boolean, showsContext = false): Steps<Layout> {
  const summary = yield* summarize(lines);
  const sections: Section[] = [];
  let at = summary.onlyFile ? 1 : 0;
  const isChange = (line?: DiffLine) => line?.kind === 'added' || line?.kind === 'removed';

  function take(kind: CodeLine['kind']): CodeLine[] {
    const start = at;
    while (lines[at]?.kind === kind) at++;
    return lines.slice(start, at) as CodeLine[];
  }

  function* addContext(): Steps {
    const key = `line ${at}`;
    const start = isChange(lines[at - 1]) ? CONTEXT : 0;
    const context = take('context');
    const end = context.length - (isChange(lines[at]) ? CONTEXT : 0);
    if (showsContext || end - start < MIN_FOLD) return yield* addRows(sections, plainRows(context, isSplit));
    const folded: Section[] = [];
    yield* addRows(sections, plainRows(context.slice(0, start), isSplit));
    yield* addRows(folded, plainRows(context.slice(start, end), isSplit), `${key}.`);
    sections.push({ kind: 'unchanged', key, sections: folded, lineCount: end - start });
    yield* addRows(sections, plainRows(context.slice(end), isSplit));
  }

  while (at < lines.length) {
    if (lines[at]!.kind === 'context') yield* addContext();
    else if (isChange(lines[at])) yield* addRows(sections, changeRows(take('removed'), take('added'), isSplit));
    else yield* addRows(sections, plainRows([lines[at++]!], isSplit));
  }
  return { ...summary, sections: foldMiddle(sections), isSplit };
}
