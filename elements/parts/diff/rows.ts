import { html, nothing } from 'lit';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { withoutSequences } from '../value/escapes.js';
import { reveal } from '../value/reveal.js';
import type { Cell, Row } from './layout.js';
import type { CodeLine, FileLine } from './model.js';
import { wordsOf } from './words.js';

export interface RowOptions {
  readonly localizer: Localizer;
  readonly exact: boolean;
  readonly digits: number;
}

type Side = 'old' | 'new';

const LABELS = { added: 'diffAdded', removed: 'diffRemoved' } as const;

function renderText(cell: Cell, exact: boolean) {
  // A carriage return at the end is shown only where it is what changed.
  const showsReturn = !!cell.partner && cell.partner.text.endsWith('\r') !== cell.line.text.endsWith('\r');
  const clean = (text: string) => (exact ? text : withoutSequences(showsReturn ? text : text.replace(/\r$/, '')));
  const draw = (text: string) => (exact || text.includes('\r') ? reveal(text, Infinity).content : text);
  const words = wordsOf(cell, clean);
  // Without the line break, an empty line would be missing from a copied selection.
  if (!words.some(({ text }) => text)) return html`<br />`;
  return words.map(({ text, isChanged }) => (isChanged ? html`<span class="word">${draw(text)}</span>` : draw(text)));
}

function numbersOf({ oldNumber, newNumber }: CodeLine, side: Side | undefined, digits: number): string {
  const numbers = side ? [side === 'old' ? oldNumber : newNumber] : [oldNumber, newNumber];
  return numbers.map((number) => String(number ?? '').padStart(digits)).join(' ');
}

/** Numbers, signs and remarks are generated content, which a selection does not copy. */
function renderCell(cell: Cell | undefined, { localizer, exact, digits }: RowOptions, side?: Side) {
  if (!cell) return html`<div class="line empty"></div>`;
  const { line, isFirst, isLast } = cell;
  const text = renderText(cell, exact);
  if (line.kind === 'hunk' || line.kind === 'note') return html`<div class="line ${line.kind}">${text}</div>`;
  const code = line as CodeLine;
  const label = code.kind !== 'context' && isFirst && localizer.text(LABELS[code.kind]);
  const sign = label ? html`<span class="sign" role="img" aria-label=${label}></span>` : nothing;
  // prettier-ignore
  return html`<div
    part="diff-line diff-${code.kind}"
    class="line code ${code.kind} ${side ?? ''}"
    data-numbers=${isFirst ? numbersOf(code, side, digits) : ''}
    data-remark=${code.hasNoNewline && isLast ? localizer.text('diffNoNewline') : nothing}
  >${sign}${text}</div>`;
}

export function renderFileName({ name, oldName, change, isBinary }: Omit<FileLine, 'kind'>, localizer: Localizer) {
  const labels = [change, isBinary && ('diffBinary' as const)].flatMap((key) => (key ? localizer.text(key) : []));
  const draw = (name: string) => reveal(name, Infinity).content;
  return html`
    <code part="diff-name" dir="ltr">${oldName ? [draw(oldName), ' → '] : nothing}${draw(name)}</code>
    ${labels.map((label) => html`<span class="label">${label}</span>`)}
  `;
}

export function renderRow(row: Row, options: RowOptions) {
  if (row.kind === 'file') return html`<div class="file">${renderFileName(row, options.localizer)}</div>`;
  if (row.kind === 'whole') return renderCell(row.cell, options);
  return html`<div class="sides">${renderCell(row.old, options, 'old')}${renderCell(row.new, options, 'new')}</div>`;
}
