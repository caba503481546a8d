import type { Tokens } from 'marked';
import { h, type ViewNode } from '../dom/node.js';
import type { Block } from '../parse/blocks.js';
import type { ItemToken } from '../parse/lists.js';
import type { DrawContext } from './context.js';
import { drawGrouped, GROUP_SIZE } from './groups.js';
import { slotsOf } from './inline.js';
import { drawProse } from './prose.js';

export const PARAGRAPH = { part: 'paragraph', dir: 'auto' };
/** `dir="auto"` skips children that have a `dir`, so an item or quote takes its direction from this one. */
const LEADING_PARAGRAPH = { part: 'paragraph' };
const HEADING = { part: 'heading', dir: 'auto' };
const QUOTE = { part: 'quote', dir: 'auto' };
const SOURCE = { class: 'source', dir: 'ltr' };
const ITEM = { dir: 'auto' };
const TASK = { dir: 'auto', class: 'task' };

/** `tight` is an item of a tight list, whose paragraphs are bare text. */
type Setting = 'plain' | 'leading' | 'tight';

/** The blocks within a container. */
export function drawBlocks(
  { kind, children }: Pick<Block, 'kind' | 'children'>,
  context: DrawContext,
  tight = false,
): ViewNode[] {
  const { memo } = context;
  return drawGrouped(children, 'div', String(tight), memo, (block, index) => {
    const setting = tight ? 'tight' : !index && kind !== 'root' && kind !== 'details' ? 'leading' : 'plain';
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
    case 'list':
      return [drawList(block, context)];
    case 'hr':
      return [h('hr')];
    default:
      if (block.kind === 'blockquote' && !block.alert) return [h('blockquote', QUOTE, drawBlocks(block, context))];
      return context.rich?.drawBlock(block, context) ?? [drawSource(block)];
  }
}

/** Code or a definition, until the code that draws it has arrived. */
function drawSource({ kind, token, children }: Block): ViewNode {
  const texts = kind === 'code' ? children.map((piece) => piece.text) : [token!.raw.trim()];
  return h('pre', SOURCE, [...texts, ...slotsOf(children)]);
}

const numberOf = (item?: Block) => (item?.token as ItemToken | undefined)?.number;

function drawItem(item: Block, previous: Block | undefined, loose: boolean, context: DrawContext): ViewNode {
  const { checked, number } = item.token as ItemToken;
  const content = drawBlocks(item, context, !loose);
  // A repeated number counts on, as in `1. 1. 1.`. Any other number shows as written.
  const step = number! - numberOf(previous)!;
  const value = step < 0 || step > 1 ? String(number) : undefined;
  if (checked === undefined) return h('li', value ? { ...ITEM, value } : ITEM, content);
  const name = context.text(checked ? 'taskDone' : 'taskOpen');
  const box = h('input', { type: 'checkbox', disabled: '', checked: checked ? '' : undefined, 'aria-label': name });
  return h('li', { ...TASK, value }, [box, ...content]);
}

function drawList({ children, loose = false }: Block, context: DrawContext): ViewNode {
  const { memo } = context;
  const start = numberOf(children[0]);
  const variant = String(loose);
  const items = drawGrouped(children, 'div', variant, memo, (item, index) => [
    memo.ofBlock(item, 0, variant, () => drawItem(item, children[index - 1], loose, context)),
  ]);
  // With groups between a list and its items, the role is what ties them together.
  const attributes = { part: 'list', role: children.length > GROUP_SIZE ? 'list' : undefined };
  if (start === undefined) return h('ul', attributes, items);
  // The count of digits makes room for the widest number.
  const digits = String(Math.max(start + children.length - 1, numberOf(children.at(-1))!)).length;
  return h(
    'ol',
    { ...attributes, start: start === 1 ? undefined : String(start), 'data-digits': String(Math.min(4, digits)) },
    items,
  );
}
