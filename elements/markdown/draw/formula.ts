import { h, type ViewNode } from '../dom/node.js';
import { extras } from '../extras/lazy.js';
import type { DrawContext } from './context.js';

/** Even a short formula makes dozens of elements. */
const BASE_EFFORT = 120;
const LONGEST_FORMULA = 8192;

const DELIMITED = /^(?:\$\$([^$]+(?:\$[^$]+)*?)\$\$|\\\(([^]+?)\\\)|\\\[([^]+?)\\\])/;
// No space inside either dollar and no word after the last: `$5 or $6`, `$5-$6` and `$HOME/$USER` fail that.
const DOLLARS = /^\$(?![\s$]|[\d.,]+[a-z]?[.,;:)*]*\s+[a-z]{2})((?:\\.|[^\\$\n`])+)(?<![\s(/*,:;-])\$(?![\w${])/i;
const ARRIVING = /^(?:\\\(|\\\[|\$\$(?![\s$]+[a-z]{2})|\$$|\$(?:\\|[a-z](?:$|[_^(]| ?[=+<>\\]))[^$\n]{0,80}$)/i;

export interface Formula {
  readonly raw: string;
  readonly tex: string;
  readonly display: boolean;
}

/** The formula at the start of `source`. `before` is the character that precedes it. */
export function matchFormula(source: string, before: string): Formula | undefined {
  const match = DELIMITED.exec(source) ?? (/[\w$]/.test(before) ? null : DOLLARS.exec(source));
  if (!match) return undefined;
  const [raw] = match;
  const tex = match[1] ?? match[2] ?? match[3]!;
  // `\[1\]` and `\[sic\]` are escaped brackets, and `$$ or $$$` rates a restaurant.
  if (match[3] && !/[\\^_=+<>]/.test(tex)) return undefined;
  if (raw.startsWith('$$') && (source[raw.length] === '$' || /^\W*[a-z]{2,}(?:\s+[a-z]+)*\s+$/i.test(tex))) {
    return undefined;
  }
  return { raw, tex, display: !!match[3] || raw.startsWith('$$') };
}

/** Whether `source`, at the end of a stream, is the start of a formula. */
export function isFormulaArriving(source: string): boolean {
  return ARRIVING.test(source) && !DELIMITED.test(source);
}

/** MathML, or the source while that is not to be had. */
export function drawFormula({ raw, tex, display }: Formula, { formulas, memo }: DrawContext): ViewNode {
  if (!formulas.has(raw) && tex.length <= LONGEST_FORMULA) {
    const math = memo.use(extras.math, BASE_EFFORT + tex.length);
    if (math) formulas.set(raw, math.typeset(tex, display));
  }
  const typeset = formulas.get(raw);
  const attributes = { part: 'math', class: display ? 'formula display' : 'formula', dir: 'ltr' };
  return h('span', display && typeset ? { ...attributes, tabindex: '0' } : attributes, [typeset ?? raw]);
}
