import type { Tokens } from 'marked';
import { h, type ViewNode } from '../dom/node.js';
import type { Block } from '../parse/blocks.js';
import { drawCode } from './code.js';
import type { DrawContext } from './context.js';
import { drawFormula } from './formula.js';
import { drawGrouped, GROUP_SIZE } from './groups.js';
import { drawSlot } from './inline.js';
import { drawProse } from './prose.js';
import { drawTable } from './table.js';

const PARAGRAPH = { part: 'paragraph', dir: 'auto' };
/** `dir="auto"` skips children that have a `dir`, so an item or quote takes its direction from this one. */
const LEADING_PARAGRAPH = { part: 'paragraph' };
const HEADING = { part: 'heading', dir: 'auto' };
const QUOTE = { part: 'quote', dir: 'auto' };
const ITEM = { dir: 'auto' };
const TASK = { dir: 'auto', class: 'task' };

/** `tight` is an item of a tight list, whose paragraphs are bare text. */
type Setting = 'plain' | 'leading' | 'tight';

/** The blocks within a container. */
export function drawBlocks({ kind, children }: Block, context: DrawContext, tight = false): ViewNode[] {
  const { memo } = context;
  return drawGrouped(children, 'div', String(tight), memo, (block, index) => {
    const setting = tight ? 'tight' : !index && kind !== 'root' ? 'leading' : 'plain';
    const nodes = memo.ofBlock(block, 0, setting, () => drawBlock(block, setting, context));
    return tight && block.kind === 'paragraph' && children[index - 1]?.kind === 'paragraph'
      ? [h('br'), ...nodes]
      : nodes;
  });
}

function drawBlock(block: Block, setting: Setting, context: DrawContext): readonly ViewNode[] {
  switch (block.kind) {
    case 'paragraph': {
      const content = drawProse(block, context);
      if (setting === 'tight' || !content.length) return content;
      return [h('p', setting === 'leading' ? LEADING_PARAGRAPH : PARAGRAPH, content)];
    }
    case 'heading':
      return [h(`h${(block.token as Tokens.Heading).depth}`, HEADING, drawProse(block, context))];
    case 'blockquote':
      return [h('blockquote', QUOTE, drawBlocks(block, context))];
    case 'list':
      return [drawList(block, context)];
    case 'table':
      return [drawTable(block, context)];
    case 'code':
      return [drawCode(block, context)];
    case 'math':
      return drawDisplayMath(block, context);
    case 'hr':
      return [h('hr')];
    default:
      return [];
  }
}

function drawDisplayMath({ token, children, open }: Block, context: DrawContext): ViewNode[] {
  const { text: raw, tex } = token as Tokens.Generic as { text?: string; tex?: string };
  const slots = children.flatMap((piece) => piece.anchors ?? []).map(drawSlot);
  if (!tex && open) return slots;
  const content = tex ? drawFormula({ raw: raw!, tex, display: true }, context) : raw!.trim();
  return [h('p', { ...PARAGRAPH, class: 'source' }, [content, ...slots])];
}

function drawItem(item: Block, loose: boolean, context: DrawContext): ViewNode {
  const { task, checked } = item.token as Tokens.ListItem;
  const content = drawBlocks(item, context, !loose);
  if (!task) return h('li', ITEM, content);
  const name = context.text(checked ? 'taskDone' : 'taskOpen');
  const box = h('input', { type: 'checkbox', disabled: '', checked: checked ? '' : undefined, 'aria-label': name });
  return h('li', TASK, [box, ...content]);
}

function drawList({ token, children, loose = false }: Block, context: DrawContext): ViewNode {
  const { memo } = context;
  const { ordered, start } = token as Tokens.List;
  const variant = String(loose);
  const items = drawGrouped(children, 'div', variant, memo, (item) => [
    memo.ofBlock(item, 0, variant, () => drawItem(item, loose, context)),
  ]);
  const attributes = {
    part: 'list',
    start: ordered && start !== 1 ? String(start) : undefined,
    // With groups between a list and its items, the role is what ties them together.
    role: children.length > GROUP_SIZE ? 'list' : undefined,
    // Makes room for the widest number.
    'data-digits': ordered ? String(Math.min(4, String(Number(start) + children.length - 1).length)) : undefined,
  };
  return h(ordered ? 'ol' : 'ul', attributes, items);
}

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
        ...ITEM,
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
