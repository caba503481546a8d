import type { Tokens } from 'marked';
import { h, type ViewNode } from '../dom/node.js';
import type { Block } from '../parse/blocks.js';
import type { DetailsToken } from '../parse/details.js';
import { drawAlert } from './alert.js';
import { drawBlocks, PARAGRAPH } from './blocks.js';
import { drawCode, readCode, readInfo } from './code.js';
import type { DrawContext } from './context.js';
import { drawTypeset } from './formula.js';
import { slotsOf } from './inline.js';
import { drawProse } from './prose.js';
import { drawDefinition } from './references.js';
import { drawTable } from './table.js';

export function drawRichBlock(block: Block, context: DrawContext): readonly ViewNode[] {
  switch (block.kind) {
    case 'blockquote':
      return [drawAlert(block.alert!, drawBlocks(block, context), context)];
    case 'details':
      return drawDetails(block, context);
    case 'def':
      return drawDefinition(block, context);
    case 'table':
      return [drawTable(block, context)];
    case 'code':
      return drawCodeView(block, context) ?? drawFence(block, context);
    default:
      return [];
  }
}

/** A disclosure. If its closing tag never came, its tags show as typed. */
function drawDetails({ kind, token, children, open }: Block, context: DrawContext): ViewNode[] {
  const { closed, head } = token as DetailsToken;
  const [summary, ...rest] = children as [Block, ...Block[]];
  const content = drawBlocks({ kind, children: rest }, context);
  if (!closed && !open)
    return [h('p', { ...PARAGRAPH, class: 'source' }, [head.trim(), ...slotsOf(summary.children)]), ...content];
  const title = drawProse(summary, context);
  return [h('details', undefined, title.length ? [h('summary', undefined, title), ...content] : content)];
}

/** A `math` fence as a formula. One that cannot be typeset is left to be drawn as code. */
function drawMathFence(block: Block, context: DrawContext): ViewNode[] | undefined {
  const { token, children, open } = block;
  if ((token as Tokens.Code).lang?.toLowerCase() !== 'math' || !context.features.has('math')) return undefined;
  if (open) return slotsOf(children);
  const tex = readCode(block)
    .trim()
    .replace(/^(?:\$\$|\\\[)|(?:\$\$|\\\])$/g, '');
  const formula = drawTypeset({ raw: `$$${tex}$$`, tex, display: true }, context);
  return formula ? [h('p', PARAGRAPH, [formula, ...slotsOf(children)])] : undefined;
}

function drawFence(block: Block, context: DrawContext): ViewNode[] {
  return drawMathFence(block, context) ?? [drawCode(block, context)];
}

/** A fence whose language has a renderer, with the default view inside it. Its anchors come after it, where they always show. */
function drawCodeView(block: Block, context: DrawContext): ViewNode[] | undefined {
  const { info, language } = readInfo(block, context);
  if (!context.features.has(`code:${language}`)) return undefined;
  const children = block.children.map((piece) => (piece.anchors ? { ...piece, anchors: undefined } : piece));
  const attributes = { language, info, streaming: block.open && '' };
  const view = h('ghost-code-view', attributes, drawFence({ ...block, children }, context));
  return [{ ...view, properties: { code: readCode(block) } }, ...slotsOf(block.children)];
}
