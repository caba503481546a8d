// marked's block lexer, with the departures of the dialect as overrides and extensions. Inline text is left unparsed.
import { Lexer, Tokenizer, type MarkedOptions, type Token, type Tokens } from 'marked';
import { opensFence, tokenizeFence } from './fences.js';
import { MAX_DEPTH, TooComplex, type WorkMeter } from './limits.js';
import { countLines, DETAILS_OPENER, endsText, isUnderline, lineEnd, matcherOf } from './lines.js';
import { readFirstMarker, tokenizeList } from './lists.js';
import type { Rules } from './rules.js';

/** This many characters take as much work as one more line. */
const CHARACTERS_PER_LINE = 32;
const ONE_PLAIN_LINE = /^[a-z][^\n$\\]*$/i;
const opensIndentedMarkup = matcherOf(
  String.raw`[ \t]*(?:\$\$(?:\n|\s*\\)|\\\[\s|•|\*\*[^\s*][^*\n]*\*\*[:\s]|${DETAILS_OPENER})`,
);

export interface ParagraphToken extends Tokens.Paragraph {
  /** Whether it ends in display math whose closer has not come. */
  readonly inFormula?: boolean;
}

interface TextLines {
  readonly source: string;
  readonly end: number;
  readonly inFormula: boolean;
}

class BlockTokenizer extends Tokenizer {
  private lastText?: TextLines;

  constructor(
    private readonly dialect: Rules,
    private readonly meter: WorkMeter,
  ) {
    super();
  }

  override html(): undefined {}

  /** Indentation makes code only of what is not some other block. */
  override code(source: string): Tokens.Code | undefined {
    if (!/^(?: {4}| {0,3}\t)/.test(source)) return undefined;
    const isOtherBlock =
      opensFence(source) ||
      readFirstMarker(source)?.content ||
      this.dialect.startsTable?.(source) ||
      opensIndentedMarkup(source);
    return isOtherBlock ? undefined : super.code(source);
  }

  override fences(source: string): Tokens.Code | undefined {
    return tokenizeFence(source, this.dialect);
  }

  override list(source: string): Tokens.List | undefined {
    const list = tokenizeList(source, this.lexer, this.dialect);
    // For each line of a quoted list that lacks its `>`, marked copies the rest of the quote.
    if (list) this.meter.add(source.length / CHARACTERS_PER_LINE / 4);
    return list as Tokens.List | undefined;
  }

  override table(source: string): Tokens.Table | undefined {
    return this.dialect.tokenizeTable?.(source) as Tokens.Table | undefined;
  }

  override lheading(source: string): Tokens.Heading | undefined {
    const { end } = (this.lastText = this.readText(source));
    if (!isUnderline(source, end + 1)) return undefined;
    const raw = source.slice(0, lineEnd(source, end + 1));
    const text = source.slice(0, end).trim();
    if (this.dialect.isRuleUnder?.(text, raw.slice(end))) return undefined;
    return { type: 'heading', raw, depth: raw.includes('=', end) ? 1 : 2, text, tokens: [] };
  }

  override paragraph(source: string): ParagraphToken {
    // marked asks for a paragraph right after it has asked for an underlined heading in the same place.
    const { end, inFormula } = this.lastText?.source === source ? this.lastText : this.readText(source);
    const text = source.slice(0, end);
    return { type: 'paragraph', raw: text, text, tokens: this.lexer.inline(text), inFormula };
  }

  /** Finds the end of the lines of prose that start `source`. */
  private readText(source: string): TextLines {
    for (let position = 0; ;) {
      const fence = this.dialect.fenceAfterProse?.(source, position);
      if (fence) return { source, end: fence, inFormula: false };
      const formula = this.dialect.readFormulaLines?.(source, position);
      if (formula?.closed) {
        position = formula.end;
        continue;
      }
      const end = formula?.end ?? lineEnd(source, position);
      position = end + 1;
      const isLast =
        end === source.length ||
        endsText(source, position) ||
        isUnderline(source, position) ||
        this.dialect.startsTable?.(source, position);
      if (isLast) return { source, end, inFormula: !!formula };
    }
  }
}

/** Bounds the nesting and the work. */
class BoundedLexer extends Lexer {
  private depth = 0;

  constructor(
    options: MarkedOptions,
    private readonly meter: WorkMeter,
  ) {
    super(options);
  }

  override blockTokens<List extends Token[]>(source: string, tokens?: List, clipped?: boolean): List {
    if (this.depth++ > MAX_DEPTH) throw new TooComplex();
    this.meter.add(2 + countLines(source) + source.length / CHARACTERS_PER_LINE);
    // Most items are one line of words, on which marked would try each of its rules.
    if (tokens && !tokens.length && ONE_PLAIN_LINE.test(source)) {
      tokens.push({ type: 'paragraph', raw: source, text: source, tokens: this.inline(source) });
    } else {
      tokens = super.blockTokens(source, tokens, clipped) as List;
    }
    this.depth--;
    return tokens;
  }
}

export function lexBlocks(source: string, rules: Rules, meter: WorkMeter): Token[] {
  const options: MarkedOptions = {
    gfm: true,
    extensions: rules.extensions,
    tokenizer: new BlockTokenizer(rules, meter),
  };
  return new BoundedLexer(options, meter).blockTokens(source, []);
}

/** Leaves a link's label for the caller to parse. */
class LabelLexer extends Lexer {
  override inlineTokens(): Token[] {
    return [];
  }
}

/** marked's own rules for single constructs. */
export const stockTokenizer = new Tokenizer();
new LabelLexer({ gfm: true, tokenizer: stockTokenizer });
