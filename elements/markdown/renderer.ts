import { h, type ViewNode } from './dom/node.js';
import type { appendText, Drawing } from './draw/append.js';
import { drawBlocks } from './draw/blocks.js';
import { DrawContext, type RichDrawing, type Surroundings } from './draw/context.js';
import { drawSlot } from './draw/inline.js';
import { parseBlocks, type MarkdownAnchor } from './parse/blocks.js';
import type { MarkdownDocument, Parsed } from './parse/document.js';
import { TooComplex, WorkMeter } from './parse/limits.js';
import { normalize, wholeCharacter } from './parse/lines.js';

const PLAIN_PIECE = 16384;

/** All syntax but paragraphs, headings, lists, quotes, emphasis, inline code and inline links, and the rules for streams, anchors and
 * long texts. It loads on first need. */
export interface RichSyntax extends RichDrawing {
  createDocument(math: boolean): MarkdownDocument;
  appendText: typeof appendText;
}

/** A finished text without anchors or any of these is drawn the same with the rich syntax and without. */
export const MAY_BE_RICH =
  /[$\\|\t]|```|~~~| {4}|!\[|\[[!^]|\]:|[\w\]]\[|>[\d=>]|[-+*.)\]] +[-+*>] +[\d:=]|# of|.\n[ >]*---|<details|__|_\{|[)\]}]_|^[^]{16384}/i;

/** Turns a growing text into descriptions of DOM. What has not changed keeps its identity from call to call. */
export class MarkdownRenderer {
  readonly context: DrawContext;
  private readonly document?: MarkdownDocument;
  /** What was drawn last, if it ends with the end of the text. */
  private drawn?: Drawing;

  /** `features` are names, separated by spaces or commas. One such as `code:csv` says that the language has a renderer. */
  constructor(
    readonly features: string,
    private readonly rich?: RichSyntax,
  ) {
    this.context = new DrawContext(new Set(features.toLowerCase().split(/[\s,]+/)), rich);
    this.document = rich?.createDocument(this.context.features.has('math'));
  }

  render(text: string, anchors: readonly MarkdownAnchor[], surroundings: Surroundings): ViewNode[] {
    const { context } = this;
    this.drawn = undefined;
    const ordered = anchors
      .map(({ offset, slot }) => ({ offset: Math.max(0, offset <= text.length ? offset : text.length), slot }))
      .sort((a, b) => a.offset - b.offset);
    // The limit on elements comes with the rich syntax, and no short text can reach it.
    if (!context.rich && text.length > PLAIN_PIECE) return [...drawPlain(text), ...ordered.map(drawSlot)];
    try {
      const { root, definitions, extended } =
        this.document?.parse(text, surroundings.streaming, ordered) ?? parseWhole(text);
      if (!extended) context.memo.ageTexts();
      context.startUpdate(text, definitions, surroundings);
      const nodes = drawBlocks(root, context);
      const slots = (context.rich ? root.anchors : ordered)?.map(drawSlot) ?? [];
      const footnotes = context.rich?.drawFootnotes(context) ?? [];
      if (slots.length || footnotes.length) return nodes.concat(slots, footnotes);
      this.drawn = { root, nodes };
      return nodes;
    } catch (error) {
      // An engine reports an exhausted stack as a RangeError, or in Firefox as an InternalError.
      if (!(error instanceof TooComplex || /^(Range|Internal)Error$/.test((error as Error).name))) throw error;
      context.startUpdate(text, [], surroundings);
      const notice = h('p', { part: 'notice', class: 'notice' }, [context.text('shownAsPlainText')]);
      return [notice, ...drawPlain(text), ...ordered.map(drawSlot)];
    }
  }

  /** What `render` would give for a stream that has grown to `text`, or `undefined` if more changes than its last text node. */
  append(text: string): ViewNode[] | undefined {
    const root = this.drawn && this.document?.extend(text);
    const nodes = root && this.rich!.appendText(this.drawn!, root, this.context);
    if (nodes) this.drawn = { root, nodes };
    return nodes;
  }
}

/** Without the rich syntax a text is short, and is parsed from its start each time. */
function parseWhole(text: string): Parsed {
  return { root: parseBlocks(normalize(text), {}, new WorkMeter()), definitions: [] };
}

/** Text as written, in pieces that are laid out only when they come near the screen. */
function drawPlain(text: string): ViewNode[] {
  const pieces = [];
  while (text) {
    const lineEnd = text.length > PLAIN_PIECE && text.lastIndexOf('\n', PLAIN_PIECE) + 1;
    const end = lineEnd || wholeCharacter(text, PLAIN_PIECE);
    pieces.push(h('div', { class: text.length > end ? 'plain distant' : 'plain', dir: 'auto' }, [text.slice(0, end)]));
    text = text.slice(end);
  }
  return pieces;
}
