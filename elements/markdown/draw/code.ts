import type { Tokens } from 'marked';
import type { GhostCopyButton } from '../../controls/copy-button/copy-button.js';
import { h, joinText, type ViewNode } from '../dom/node.js';
import { extras } from '../extras/lazy.js';
import { rarerLanguages } from '../extras/rarer-names.js';
import { highlight, type Highlighted, type Span } from '../extras/spans.js';
import type { Block, MarkdownAnchor } from '../parse/blocks.js';
import type { DrawContext } from './context.js';
import { drawGrouped } from './groups.js';
import { drawSlot, slotsOf } from './inline.js';
import { decodeEntities } from './links.js';
import { PIECE } from './prose.js';

const BLOCK = { part: 'code-block', class: 'code-block', dir: 'ltr' };
const HEADER = { part: 'code-header', class: 'code-header' };
const PRE = { part: 'code', tabindex: '0' };
const DIAGRAM_SOURCE = { ...PRE, hidden: '' };

/** What each drawn piece leaves open for the next. */
const carries = new WeakMap<Block, string>();

function copyOwnCode(button: Element): void {
  (button as GhostCopyButton).text = () => button.closest('.code-block')!.querySelector('code')!.textContent;
}

function drawSpans(spans: Span[], anchors: readonly MarkdownAnchor[] = []): ViewNode[] {
  const nodes: ViewNode[] = [];
  let start = 0;
  let next = 0;
  for (const [text, style] of spans) {
    let from = 0;
    const write = (to: number) => {
      if (to > from) nodes.push(style ? h('span', { class: style }, [text.slice(from, to)]) : text.slice(from, to));
      from = to;
    };
    for (let anchor; (anchor = anchors[next]) && anchor.offset <= start + text.length; next++) {
      write(anchor.offset - start);
      nodes.push(drawSlot(anchor));
    }
    write(text.length);
    start += text.length;
  }
  return joinText(nodes);
}

function drawLines(pieces: Block[], language: string, { memo, features }: DrawContext): ViewNode[] {
  const rarer = rarerLanguages.get(language);
  const highlighter = rarer ? extras.highlightRarer : extras.highlight;
  return drawGrouped(pieces, 'span', '', memo, (piece, index) => {
    const { text, anchors } = piece;
    const carry = carries.get(pieces[index - 1]!) ?? '';
    const draw = () => {
      const wanted = language && text && features.has('highlight');
      const library = wanted && memo.use(highlighter, text.length);
      const coloured = library && highlight(library.tokenizeCode, text, rarer ?? language, carry);
      const result: Highlighted = coloured || { spans: [[text]], carry: '' };
      return { node: h('span', PIECE, drawSpans(result.spans, anchors)), carry: result.carry };
    };
    const variant = `${language} ${carry} ${anchors ? JSON.stringify(anchors) : ''}`;
    const drawn = memo.ofBlock(piece, 0, variant, () => memo.ofText(text, variant, draw));
    carries.set(piece, drawn.carry);
    return [drawn.node];
  });
}

/** All of a fence's code. Unlike `join`, adding strings copies nothing until the result is read. */
export function readCode({ children }: Block): string {
  return children.reduce((code, piece) => code + piece.text, '');
}

/** What follows a fence's opening marks, its first word, and the language in that. */
export function readInfo({ token }: Block, context: Pick<DrawContext, 'memo'>) {
  const info = decodeEntities((token as Tokens.Code).lang ?? '', context);
  const label = /^\S{0,60}/.exec(info)![0];
  // Models also write `ts:src/app.ts` and `js{1,3}`.
  return { info, label, language: /^[^:{,]*/.exec(label)![0].toLowerCase() };
}

export function drawCode(block: Block, context: DrawContext): ViewNode {
  const { children, open } = block;
  const { info, label, language } = readInfo(block, context);
  const isDiagram = language === 'mermaid' && !open && context.features.has('diagrams');
  const diagram = isDiagram && context.diagram(readCode(block));
  const copy = h('ghost-copy-button', { label: context.text('copyCode'), exportparts: 'copy-button' });
  const code = h('code', { class: label ? `language-${label}` : undefined }, drawLines(children, language, context));
  const parts = [
    h('div', HEADER, [h('span', undefined, [info || context.text('code')]), { ...copy, setUp: copyOwnCode }]),
    h('pre', diagram ? DIAGRAM_SOURCE : PRE, [code]),
  ];
  if (diagram) {
    const slots = slotsOf(children);
    const image = h('img', { alt: context.text('diagram'), src: diagram });
    // Of two slots with one name the first is filled, so these go before the hidden source.
    parts.splice(1, 0, h('figure', { part: 'diagram' }, [image, ...slots]));
  }
  return h('div', BLOCK, parts);
}
