import { Lexer, Tokenizer, type Token, type Tokens } from 'marked';

const MAX_DEPTH = 64;
/** In characters. */
const WORK_PER_CALL = 16;

/** Thrown for text past a stated limit, which is then shown as written. */
export class TooComplex extends Error {}

const FOOTNOTE_START = String.raw` {0,3}\[\^([^\s[\]]{1,99})\]:`;
const MATH_START = String.raw` {0,3}(\$\$|\\\[)(?=[ \t]*(?:\n|$)|\\begin[^\n$]*(?:\n|$))`;

// A note goes on through indented lines, and through plain lines that directly follow its text.
const FOOTNOTE = new RegExp(
  String.raw`^${FOOTNOTE_START}[ \t]*([^\n]*(?:\n(?:[ \t]*\n)*(?:  |\t)[ \t]*\S[^\n]*|\n(?![\s>#*+\`~|[-]|\d+[.)] )[^\n]+)*)`,
);
// Like a fence, so that `=` or `- b` on a line of a formula starts no heading or list. A blank line ends it too.
const MATH = new RegExp(String.raw`^${MATH_START}([^]*?)(?:(\$\$|\\\])[ \t]*|(?=\n[ \t]*\n)|$)`);

const ONE_PLAIN_LINE = /^[a-z][^\n]*$/i;

class BlockTokenizer extends Tokenizer {
  constructor(private readonly interruption: RegExp) {
    super();
  }

  override html(): undefined {}

  /** marked reads an item's paragraph line by line, and looks ahead from each line, which is quadratic. */
  override text(source: string): Tokens.Text | undefined {
    const paragraph = this.paragraph(source);
    if (!paragraph) return undefined;
    const raw = paragraph.raw.slice(0, this.interruption.exec(paragraph.raw)?.index);
    return { ...paragraph, type: 'text', raw, text: raw };
  }

  override list(source: string): Tokens.List | undefined {
    const list = super.list(source);
    // For each lazy line in a quoted list, marked copies the rest of the quote.
    if (list) (this.lexer as BlockLexer).spend(source.length >> 5);
    return list;
  }

  override lheading(source: string): Tokens.Heading | undefined {
    const heading = super.lheading(source);
    return heading && !this.interruption.test(heading.raw) ? heading : undefined;
  }
}

/** marked's block lexer, with footnotes, display math and a bound on its work. Inline text is left unparsed. */
class BlockLexer extends Lexer {
  private depth = 0;
  private deepest = 0;
  private work = 0;
  private workPerLevel = 0;

  constructor(math: boolean) {
    const interruption = new RegExp(`\n(?:${FOOTNOTE_START}${math ? `|${MATH_START}` : ''})`);
    super({
      gfm: true,
      tokenizer: new BlockTokenizer(interruption),
      extensions: {
        renderers: {},
        childTokens: {},
        block: [(source) => this.footnote(source) ?? (math ? this.math(source) : undefined)],
        startBlock: [(source) => interruption.exec(source)?.index],
      },
    });
  }

  blocks(source: string): Token[] {
    this.depth = this.deepest = this.work = 0;
    // Every level of nesting reads its text once more. Hundreds of lazy lines in a quoted list take far more than that.
    this.workPerLevel = 8 * source.length + 4096;
    this.state.top = true;
    this.state.lastToken = undefined;
    this.inlineQueue = [];
    this.tokens.links = {};
    return this.blockTokens(source, []);
  }

  override blockTokens<List extends Token[]>(source: string, tokens?: List, clipped?: boolean): List {
    this.deepest = Math.max(this.deepest, this.depth++);
    this.spend(source.length + WORK_PER_CALL);
    // Most items are one line of words, on which marked would try each of its rules.
    const isPlainItem = !this.state.top && !tokens?.length && ONE_PLAIN_LINE.test(source);
    const lexed = (
      isPlainItem ? [{ type: 'text', raw: source, text: source }] : super.blockTokens(source, tokens, clipped)
    ) as List;
    this.state.top = true;
    this.depth--;
    return lexed;
  }

  spend(work: number): void {
    this.work += work;
    if (this.deepest > MAX_DEPTH || this.work > (this.deepest + 1) * this.workPerLevel) throw new TooComplex();
  }

  private footnote(source: string): Tokens.Generic | undefined {
    const match = FOOTNOTE.exec(source);
    if (!match) return undefined;
    const { top } = this.state;
    const tokens = this.blockTokens(match[2]!.replace(/^(?: {2,4}|\t)/gm, ''), []);
    this.state.top = top;
    return { type: 'footnote', raw: match[0], tag: `^${match[1]!.toLowerCase()}`, tokens };
  }

  private math(source: string): Tokens.Generic | undefined {
    const match = MATH.exec(source);
    return match ? { type: 'math', raw: match[0], text: match[0], tex: match[3] && match[2] } : undefined;
  }
}

const lexers: BlockLexer[] = [];

export function lexBlocks(source: string, math: boolean): Token[] {
  return (lexers[Number(math)] ??= new BlockLexer(math)).blocks(source);
}

/** marked's rules for single inline constructs. They leave a link's label for the caller to parse. */
export const inlineTokenizer = new Tokenizer();
new Lexer({ gfm: true, tokenizer: inlineTokenizer }).inlineTokens = () => [];
