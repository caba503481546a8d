import type { Links, Tokens } from 'marked';
import { h, type ViewNode } from '../dom/node.js';
import type { Block, MarkdownAnchor } from '../parse/blocks.js';
import { stockTokenizer as tokenizer } from '../parse/lexer.js';
import { matchBareAddress } from '../parse/literals.js';
import type { DrawContext } from './context.js';
import { EmphasisStack } from './emphasis.js';
import { decodeEntities, drawLink, ENTITY } from './links.js';

const SPECIAL =
  /\*+|_+|~+|`+|\$+|!?\[|[\n\\<&]|(?<![a-z\d.+-])(?:https?:\/\/|www\.|mailto:|[a-z\d][\w.+-]{0,63}@(?!\d+\.[\dx]))/gi;
const LEADING_ENTITY = new RegExp(`^${ENTITY.source}`, 'i');
/** An indented line under one that opens a block, as in code that a model wrote without a fence, or a later piece of such code. */
const INDENTED_BLOCK = /^ {4,}[a-z#}]|[:;{([]\n(?: {2}|\t)/;
const MAX_LABEL_DEPTH = 8;
/** How many characters before a construct can decide what it is. */
const LOOK_BEHIND = 32;

const BREAK = h('br');
const INDENTATION = { class: 'source' };
const CODE = { part: 'inline-code', dir: 'ltr' };

export const drawSlot = ({ slot }: MarkdownAnchor) => h('slot', { name: slot });
export const slotsOf = (pieces: readonly Block[]) => pieces.flatMap((piece) => piece.anchors ?? []).map(drawSlot);

/** Turns one piece of inline text into nodes. marked's rules recognise each construct. */
class InlineScanner {
  hasLink = false;
  private readonly out = new EmphasisStack();
  private position = 0;
  private nextAnchor = 0;
  /** How much text was left after the last link of a row of numbered links. */
  private numberedLinkEnd = -1;

  constructor(
    private readonly context: DrawContext,
    private readonly text: string,
    private readonly anchors: readonly MarkdownAnchor[] = [],
    /** Set at the end of a stream. */
    private readonly open?: Block['open'],
    /** How many link or image labels are around it. */
    private readonly depth = 0,
  ) {}

  /** Whether the text stops in the middle of a line of a stream. */
  private get typing(): boolean {
    return this.open === 'word';
  }

  /** `closing` is given at the end of a stream: the delimiters that were held back from it. */
  scan(closing?: string): ViewNode[] {
    const { text } = this;
    const indentedFrom = text.search(INDENTED_BLOCK);
    if (!this.depth) this.startLine(indentedFrom);
    for (let from = this.position; ;) {
      SPECIAL.lastIndex = from;
      const match = SPECIAL.exec(text);
      if (!match) break;
      const { 0: mark, index } = match;
      let end = index;
      while (mark === '\n' && end > this.position && /[ \t]/.test(text[end - 1]!)) end--;
      this.writeUpTo(end);
      this.position = index + this.construct(mark, index);
      if (text[this.position - 1] === '\n') this.startLine(indentedFrom);
      from = Math.max(this.position, index + (mark.endsWith('@') ? 1 : mark.length - Number(mark === '![')));
    }
    this.writeUpTo(text.length);
    if (closing !== undefined) this.out.closeOpen(this.typing ? text.lastIndexOf('\n') : Infinity, closing);
    this.out.push(...this.anchors.slice(this.nextAnchor).map(drawSlot));
    return this.out.finish();
  }

  /** Passes a line's indentation, which shows only from the start of an indented block on. */
  private startLine(indentedFrom: number): void {
    const start = this.position;
    while (/[ \t]/.test(this.text[this.position] ?? '')) this.position++;
    if (indentedFrom >= 0 && indentedFrom <= start && start < this.position)
      this.out.push(h('span', INDENTATION, [this.text.slice(start, this.position)]));
  }

  /** Writes plain text. An anchor that fell inside a construct comes out right after it. */
  private writeUpTo(end: number): void {
    for (let anchor; (anchor = this.anchors[this.nextAnchor]) && anchor.offset <= end; this.nextAnchor++) {
      this.out.push(this.text.slice(this.position, anchor.offset), drawSlot(anchor));
      this.position = Math.max(this.position, anchor.offset);
    }
    this.out.push(this.text.slice(this.position, end));
  }

  private take(raw: string, ...nodes: ViewNode[]): number {
    this.out.push(...nodes);
    return raw.length;
  }

  /** Writes the construct that starts with `mark`, and returns its length: 0 if it is only text. */
  private construct(mark: string, index: number): number {
    const source = this.text.slice(index);
    const before = this.text.slice(Math.max(0, index - LOOK_BEHIND), index);
    switch (mark[0]) {
      case '_':
        return this.richSpan(source, before) || this.delimiters(mark, index);
      case '*':
      case '~':
        return this.delimiters(mark, index);
      case '\n':
        return this.take(mark, BREAK);
      case '`':
        return this.code(source, mark);
      case '$':
        return this.richSpan(source, before);
      case '\\':
        return this.richSpan(source, before) || this.escape(source, before);
      case '&': {
        const entity = LEADING_ENTITY.exec(source)?.[0];
        return entity ? this.take(entity, decodeEntities(entity, this.context)) : 0;
      }
      case '<':
        return this.out.tag(this.text, index) || this.angle(source);
      case '!':
      case '[':
        return (!this.depth && this.richSpan(source, before)) || this.link(source) || this.arrivingLink(source, before);
      default:
        return this.bareAddress(source);
    }
  }

  private delimiters(run: string, index: number): number {
    this.out.delimit(this.text, index, run);
    return run.length;
  }

  private code(source: string, ticks: string): number {
    const span = tokenizer.codespan(source);
    if (span) return this.take(span.raw, h('code', CODE, [span.text]));
    if (!this.typing || source.includes('\n')) return 0;
    const text = source.slice(ticks.length).replace(/^ |`{1,8}$/g, '');
    return this.take(source, text && h('code', CODE, [text]));
  }

  private escape(source: string, before: string): number {
    // After a space, the backslash at the end of a line is a shell's, and stays.
    if (source[1] === '\n') return before.endsWith(' ') ? 0 : this.take('\\\n', BREAK);
    const escaped = tokenizer.escape(source);
    return escaped ? this.take(escaped.raw, escaped.text) : 0;
  }

  private richSpan(source: string, before: string): number {
    const span = this.context.rich?.drawSpan(source, before, this.open, this.context);
    return span ? this.take(span.raw, ...span.nodes) : 0;
  }

  private angle(source: string): number {
    const link = tokenizer.autolink(source);
    if (link) return this.autolink(link);
    const lineBreak = /^<br\s*\/?>/i.exec(source);
    if (lineBreak) return this.take(lineBreak[0], BREAK);
    if (this.typing && /^<https?:[^\s<>]*$/.test(source)) return this.take(source, source.slice(1));
    const tag = tokenizer.tag(source);
    return tag && !tag.raw.includes('\n') ? this.take(tag.raw, tag.raw) : 0;
  }

  private autolink({ raw, href, text }: Tokens.Link): number {
    const nodes = this.depth ? [text] : drawLink(href, undefined, [text], this.context);
    return this.take(raw, ...(typeof nodes[0] === 'string' ? [raw] : nodes));
  }

  private bareAddress(source: string): number {
    const address = matchBareAddress(source);
    const link = this.depth ? undefined : tokenizer.url(address);
    if (!link) return 0;
    // It cannot be followed until it is whole.
    return this.typing && address === source ? this.take(link.raw, link.raw) : this.autolink(link);
  }

  private link(source: string): number {
    const { context } = this;
    if (this.depth > MAX_LABEL_DEPTH || !source.includes(']')) return 0;
    const definitions = new Proxy(
      {},
      { get: (_, label: string) => context.rich && label[0] !== '^' && context.lookUp(label)?.token },
    ) as Links;
    const token = tokenizer.link(source) ?? tokenizer.reflink(source, definitions);
    if (!token || token.type === 'text') return 0;
    const inner = new InlineScanner(context, token.text, [], undefined, this.depth + 1);
    const label = inner.scan();
    const href = decodeEntities(token.href, context);
    const title = decodeEntities(token.title ?? '', context);
    if (token.type === 'image')
      return this.take(token.raw, context.rich?.drawImage({ href, title }, label, !!this.depth, context) ?? token.raw);
    // Of nested links, the innermost wins.
    if (inner.hasLink) return 0;
    this.hasLink = true;
    // Two numbered links side by side would read as one number.
    const isCrowded =
      /^\d+$/.test(token.text) &&
      (/^\[\d+\]\(/.test(source.slice(token.raw.length)) || this.numberedLinkEnd === source.length);
    if (isCrowded) this.numberedLinkEnd = source.length - token.raw.length;
    return this.take(
      token.raw,
      ...drawLink(href, title || undefined, isCrowded ? [`[${token.text}]`] : label, context),
    );
  }

  /** Shows only the label of a link that is still arriving. */
  private arrivingLink(source: string, before: string): number {
    const label = this.context.rich?.arrivingLabel(source, before, this.open);
    return label === undefined ? 0 : this.take(source, ...scanOpen(this.context, label, [], this.depth + 1));
  }
}

function scanOpen(context: DrawContext, arrived: string, anchors: Block['anchors'], depth: number): ViewNode[] {
  const { text, closing } = context.rich!.splitOpenInline(arrived);
  return new InlineScanner(context, text, anchors, depth < MAX_LABEL_DEPTH ? 'word' : undefined, depth).scan(closing);
}

export function drawInline(text: string, { anchors, open }: Block, context: DrawContext): ViewNode[] {
  if (open === 'word') return scanOpen(context, text, anchors, 0);
  return new InlineScanner(context, text, anchors, open).scan(open && '');
}
