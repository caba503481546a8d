// Most tokens only add characters to the last text that was drawn. Such a token is not drawn again from its block.
import type { ViewNode } from '../dom/node.js';
import type { Block } from '../parse/blocks.js';
import { readInfo } from './code.js';
import type { DrawContext } from './context.js';

/** A parse, with the nodes that show it. */
export interface Drawing {
  readonly root: Block;
  readonly nodes: readonly ViewNode[];
}

/** Words that can be neither syntax nor part of an address. */
const WORDS = /^(?:[\p{L}\p{M}\d'’，。、-]+(?:[,.:]? |[,.:]?$))+$/u;
/** What can start a formula, a link or a tag, which later words may still change. */
const OPENER = /[$\\[<]/;

function lastTextBlock(block: Block): Block {
  const last = block.children.at(-1);
  return !last || last.kind === 'piece' ? block : lastTextBlock(last);
}

function isDrawnAsWritten(fence: Block, context: DrawContext): boolean {
  const { language } = readInfo(fence, context);
  const { features } = context;
  if (language === 'math' || features.has(`code:${language}`)) return false;
  return !language || !features.has('highlight');
}

/** `nodes`, with `next` in place of `end` at the end of their last text. Returns `undefined` if that text has another end. */
function replaceEnd(nodes: readonly ViewNode[], end: string, next: string): ViewNode[] | undefined {
  const last = nodes.at(-1);
  if (typeof last === 'string')
    return last.endsWith(end) ? nodes.with(-1, last.slice(0, -end.length) + next) : undefined;
  const children = last && replaceEnd(last.children, end, next);
  return children && nodes.with(-1, { ...last, children });
}

/** The nodes for `root`, which extends the parse that was drawn. Returns `undefined` unless only their last text changes. */
export function appendText(drawn: Drawing, root: Block, context: DrawContext): ViewNode[] | undefined {
  const before = lastTextBlock(drawn.root).children;
  const block = lastTextBlock(root);
  if (block.children.length !== before.length) return undefined;
  const oldText = before.at(-1)!.text;
  const { text } = block.children.at(-1)!;
  if (block.kind === 'code')
    return isDrawnAsWritten(block, context) ? replaceEnd(drawn.nodes, oldText, text) : undefined;

  const lastWord = oldText.trimEnd().lastIndexOf(' ') + 1;
  const words = text.slice(lastWord);
  const isPlain = text.startsWith(oldText) && WORDS.test(words) && !OPENER.test(text);
  return isPlain ? replaceEnd(drawn.nodes, oldText.slice(lastWord), words) : undefined;
}
