import type { Tokens } from 'marked';
import { h, type ViewNode } from '../dom/node.js';
import type { Block } from '../parse/blocks.js';
import type { DetailsToken } from '../parse/details.js';
import type { ItemToken } from '../parse/lists.js';
import { drawAlertTitle } from './alert.js';
import { drawCode } from './code.js';
import type { DrawContext } from './context.js';
import { drawTypeset } from './formula.js';
import { drawGrouped, GROUP_SIZE } from './groups.js';
import { drawSlot } from './inline.js';
import { drawDefinition } from './references.js';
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
    case 'blockquote':
      return [drawQuote(block, context)];
    case 'details':
      return drawDetails(block, context);
    case 'def':
      return drawDefinition(block, context);
    case 'list':
      return [drawList(block, context)];
    case 'table':
      return [drawTable(block, context)];
    case 'code':
      return drawMathFence(block, context) ?? [drawCode(block, context)];
    case 'hr':
      return [h('hr')];
    default:
      return [];
  }
}

function drawQuote(quote: Block, context: DrawContext): ViewNode {
  const content = drawBlocks(quote, context);
  if (!quote.alert) return h('blockquote', QUOTE, content);
  const attributes = { part: 'alert', class: `alert ${quote.alert}`, role: 'note', dir: 'auto' };
  return h('div', attributes, [drawAlertTitle(quote.alert, context), ...content]);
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

const slotsOf = (pieces: Block[]) => pieces.flatMap((piece) => piece.anchors ?? []).map(drawSlot);

/** A `math` fence as a formula. One that cannot be typeset is left to be drawn as code. */
function drawMathFence({ token, children, open }: Block, context: DrawContext): ViewNode[] | undefined {
  if ((token as Tokens.Code).lang?.toLowerCase() !== 'math' || !context.features.has('math')) return undefined;
  if (open) return slotsOf(children);
  const source = children.map((piece) => piece.text).join('');
  const tex = source.trim().replace(/^\$\$|\$\$$/g, '');
  const formula = drawTypeset({ raw: `$$${tex}$$`, tex, display: true }, context);
  return formula ? [h('p', PARAGRAPH, [formula, ...slotsOf(children)])] : undefined;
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
