import { h, type ViewNode } from '../dom/node.js';
import type { Block } from '../parse/blocks.js';
import type { ParagraphToken } from '../parse/lexer.js';
import { TABLE_HEADER } from '../parse/open-end.js';
import type { DrawContext } from './context.js';
import { drawGrouped } from './groups.js';
import { drawInline } from './inline.js';

export const PIECE = { class: 'piece' };
const TRAILING_SPACE = /(?<![ \t\n])[ \t\n]+$/;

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

/** The inline content of a paragraph, heading or cell. */
export function drawProse({ kind, children, token }: Block, context: DrawContext): readonly ViewNode[] {
  const { memo } = context;

  function draw(piece: Block): ViewNode[] {
    let { text } = piece;
    if (piece.open && kind === 'paragraph' && !(token as ParagraphToken).inFormula)
      text = text.replace(TABLE_HEADER, '');
    if (piece === children.at(-1) && piece.open !== 'word') text = text.replace(TRAILING_SPACE, '');
    const scan = () =>
      kind === 'cell' ? drawInline(text, piece, context).flatMap(keepWordsWhole) : drawInline(text, piece, context);
    return piece.anchors || piece.open ? scan() : memo.ofText(text, kind === 'cell' ? kind : 'prose', scan);
  }

  if (children.length === 1) return draw(children[0]!);
  return drawGrouped(children, 'span', '', memo, (piece) => [
    memo.ofBlock(piece, 0, '', () => h('span', PIECE, draw(piece))),
  ]);
}
