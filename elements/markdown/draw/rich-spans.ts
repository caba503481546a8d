// Formulas, Windows paths, names with underscores, footnote marks and source markers within a line.
import { h } from '../dom/node.js';
import type { Block } from '../parse/blocks.js';
import { matchIndexedCall, matchPatternEscape } from '../parse/code-in-prose.js';
import { isFormulaArriving, matchFormula, readFormulaLines } from '../parse/formulas.js';
import { matchWindowsPath } from '../parse/paths.js';
import { matchSqlQuote } from '../parse/sql-quotes.js';
import { readTextCommand, TEXT_COMMAND } from '../parse/text-commands.js';
import { matchUnderscores } from '../parse/underscores.js';
import type { DrawContext, DrawnSpan } from './context.js';
import { drawFormula } from './formula.js';
import { drawFootnoteMark, drawSourceMarker } from './references.js';

const SOURCE = { class: 'source' };
const LEADING_COMMAND = new RegExp(`^${TEXT_COMMAND}`);
const ARRIVING_COMMAND =
  /^\\(?:(?:eqref|textsu[a-z]*|si|num|SI|qty)(?:\{[^}\n]{0,80})?|(?:SI|qty)\{[^}\n]{1,80}\}(?:\{[^}\n]{0,80})?)$/;

/** Holds back a formula that is arriving. Lines of display math whose closer never came show as they were written. */
function drawUnfinishedFormula(source: string, before: string, open: Block['open']): DrawnSpan | undefined {
  if (open === 'word' && isFormulaArriving(source, before)) return { raw: source, nodes: [] };
  const lines = /(?:^|\n)\s*$/.test(before) ? readFormulaLines(source, 0) : undefined;
  if (!lines || lines.closed || !isFormulaArriving(source, before)) return undefined;
  const raw = source.slice(0, lines.end);
  return { raw, nodes: open && raw === source ? [] : [h('span', SOURCE, [raw])] };
}

function drawTextCommand(source: string, open: Block['open']): DrawnSpan | undefined {
  const match = LEADING_COMMAND.exec(source);
  if (!match) return open === 'word' && ARRIVING_COMMAND.test(source) ? { raw: source, nodes: [] } : undefined;
  const read = readTextCommand(match);
  return read && { raw: match[0], nodes: [read.tag ? h(read.tag, undefined, [read.text]) : read.text] };
}

function drawMath(source: string, before: string, open: Block['open'], context: DrawContext): DrawnSpan | undefined {
  const formula = matchFormula(source, before);
  if (!formula) return drawTextCommand(source, open) ?? drawUnfinishedFormula(source, before, open);
  // Display math is a block, and ends the line by itself.
  const lineEnd = formula.display ? (/^[ \t]*\n/.exec(source.slice(formula.raw.length))?.[0] ?? '') : '';
  return { raw: formula.raw + lineEnd, nodes: [drawFormula(formula, context)] };
}

const asWritten = (raw: string | undefined) => (raw ? { raw, nodes: [raw] } : undefined);

function drawMarker(source: string, before: string, context: DrawContext): DrawnSpan | undefined {
  const [raw, label = ''] = /^\[(\^[^\s[\]]{1,99})\](?!\()/.exec(source) ?? [];
  const mark = raw && drawFootnoteMark(label.toLowerCase(), before, context);
  return mark ? { raw, nodes: [mark] } : drawSourceMarker(source, context);
}

export function drawSpan(
  source: string,
  before: string,
  open: Block['open'],
  context: DrawContext,
): DrawnSpan | undefined {
  if (source[0] === '_') return asWritten(matchUnderscores(source, before));
  if (!/^[$\\]/.test(source)) return asWritten(matchIndexedCall(source, before)) ?? drawMarker(source, before, context);
  const code = matchPatternEscape(source, before) ?? matchSqlQuote(source, before);
  if (code) return asWritten(code);
  const math = context.features.has('math') ? drawMath(source, before, open, context) : undefined;
  return math ?? asWritten(source[0] === '\\' ? matchWindowsPath(source, before) : undefined);
}
