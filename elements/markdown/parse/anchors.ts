import { columnOf, walk, type Block, type MarkdownAnchor } from './blocks.js';
import { lineAt, wholeCharacter } from './lines.js';

/** The offset in a piece's text that is nearest to an offset in the source. */
function offsetIn(piece: Block, source: string, offset: number): number {
  const { text, textStart } = piece;
  const [, ...laterLines] = source.slice(textStart, offset).split('\n');
  let position = 0;
  for (let line = 0; line < laterLines.length; line++) {
    position = text.indexOf('\n', position) + 1;
    if (!position) return text.length;
  }
  const line = lineAt(text, position);
  const lineStart = offset - (laterLines.at(-1)?.length ?? 0);
  const from = position ? lineStart + columnOf(line, lineAt(source, lineStart)) : textStart;
  return wholeCharacter(text, position + Math.min(Math.max(0, offset - from), line.length));
}

/**
 * Hands each anchor to the last piece that starts before it, and tells which that was. Anchors never enter the
 * source, so they cannot change how it parses, and no text can pose as one.
 */
export function placeAnchors(root: Block, source: string, anchors: readonly MarkdownAnchor[]): Block[] {
  if (!anchors.length) return [];
  const pieces: Block[] = [];
  walk(root, (block) => block.kind === 'piece' && pieces.push(block));
  return anchors.map(({ offset, slot }) => {
    const piece =
      pieces.findLast(({ start, text }) => text && start < offset) ??
      pieces.find(({ text }) => text) ??
      pieces[0] ??
      root;
    (piece.anchors ??= []).push({ offset: offsetIn(piece, source, offset), slot });
    return piece;
  });
}
