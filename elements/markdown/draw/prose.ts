import { h, type ViewNode } from '../dom/node.js';
import type { Block } from '../parse/blocks.js';
import type { ParagraphToken } from '../parse/lexer.js';
import type { DrawContext } from './context.js';
import { drawGrouped } from './groups.js';
import { drawInline } from './inline.js';

export const PIECE = { class: 'piece' };
const TRAILING_SPACE = /(?<![ \t\n])[ \t\n]+$/;

/** The inline content of a paragraph, heading or cell. `refine` reworks each of its nodes, and is one function for all blocks of a kind that have it. */
export function drawProse(
  { kind, children, token }: Block,
  context: DrawContext,
  refine?: (node: ViewNode) => ViewNode[],
): readonly ViewNode[] {
  const { memo } = context;

  function draw(piece: Block): ViewNode[] {
    let { text } = piece;
    if (piece.open && kind === 'paragraph' && !(token as ParagraphToken).inFormula)
      text = context.rich!.withoutTableHeader(text);
    if (piece === children.at(-1) && piece.open !== 'word') text = text.replace(TRAILING_SPACE, '');
    const scan = () => (refine ? drawInline(text, piece, context).flatMap(refine) : drawInline(text, piece, context));
    return piece.anchors || piece.open ? scan() : memo.ofText(text, refine ? kind : 'prose', scan);
  }

  if (children.length === 1) return draw(children[0]!);
  return drawGrouped(children, 'span', '', memo, (piece) => [
    memo.ofBlock(piece, 0, '', () => h('span', PIECE, draw(piece))),
  ]);
}
