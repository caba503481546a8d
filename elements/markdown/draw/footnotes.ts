import { h, type ViewNode } from '../dom/node.js';
import type { Block } from '../parse/blocks.js';
import { drawBlocks } from './blocks.js';
import type { DrawContext } from './context.js';

/** The notes, in the order of their marks. Those that nothing mentions come last, so that no text is lost. */
export function drawFootnotes(context: DrawContext): ViewNode[] {
  const { footnoteNumbers: numbers, definitions, memo } = context;
  const notes: ViewNode[] = [];
  const draw = (note: Block, number?: number) =>
    memo.ofBlock(note.token!, 0, String(number), () => {
      const back =
        number && h('a', { class: 'back', href: '#', 'aria-label': context.text('backToText') }, ['↩\ufe0e']);
      const attributes = {
        id: number ? `note-${number}` : undefined,
        value: number?.toString(),
        tabindex: '-1',
        dir: 'auto',
      };
      return h('li', attributes, drawBlocks(note, context).concat(back || []));
    });
  // A note may mention another, which joins the map while it is being read.
  for (const [label, number] of numbers) {
    const note = context.find(label);
    if (note?.kind === 'footnote') notes.push(draw(note, number));
  }
  for (const map of definitions) {
    for (const [label, note] of map) {
      if (note.kind === 'footnote' && !(numbers.has(label) && context.find(label) === note)) notes.push(draw(note));
    }
  }
  if (!notes.length) return [];
  return [h('ol', { part: 'footnotes', class: 'footnotes', 'aria-label': context.text('footnotes') }, notes)];
}
