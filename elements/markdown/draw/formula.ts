import { h, type ViewNode } from '../dom/node.js';
import { extras } from '../extras/lazy.js';
import type { Formula } from '../parse/formulas.js';
import { LONGEST_FORMULA } from '../parse/limits.js';
import type { DrawContext } from './context.js';

/** Even a short formula makes dozens of elements. */
const BASE_EFFORT = 120;

/** The formula as MathML, with its source for the clipboard, or nothing while that is not to be had. */
export function drawTypeset({ raw, tex, display }: Formula, { formulas, memo }: DrawContext): ViewNode | undefined {
  if (!formulas.has(raw) && tex.length <= LONGEST_FORMULA) {
    const math = memo.use(extras.math, BASE_EFFORT + tex.length);
    if (math) {
      const frame = math.typeset(tex, display);
      formulas.set(raw, frame && { ...frame, attributes: { ...frame.attributes, 'data-tex': raw } });
    }
  }
  return formulas.get(raw);
}

/** MathML, or else the source. */
export function drawFormula(formula: Formula, context: DrawContext): ViewNode {
  const attributes = {
    part: 'math',
    class: formula.display ? 'source display' : 'source',
    dir: 'ltr',
    'data-tex': formula.raw,
  };
  return drawTypeset(formula, context) ?? h('span', attributes, [formula.raw]);
}
