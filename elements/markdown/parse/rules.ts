import type { Lexer, MarkedOptions, Token } from 'marked';
import type { FormulaLines } from './formulas.js';
import type { TableToken } from './tables.js';

/** The block rules that load on first need. Without one, the lines that it would read are prose. */
export interface Rules {
  /** Footnotes, disclosures and numbered sources. */
  readonly extensions?: MarkedOptions['extensions'];
  /** Its first group is the kind of alert. */
  readonly alertMarker?: RegExp;
  /** Whether the line that would make `text` a heading is meant as a rule. */
  readonly isRuleUnder?: (text: string, underline: string) => boolean;
  /** Where a fence opens after prose on the line at `start`. */
  readonly fenceAfterProse?: (source: string, start: number) => number | undefined;
  readonly closesAfterCode?: (line: string, mark: string, next: string) => boolean;
  /** The blocks of an item that starts with a sign. */
  readonly lexSignedItem?: (text: string, lexer: Lexer) => Token[] | undefined;
  readonly readFormulaLines?: (source: string, start: number) => FormulaLines | undefined;
  /** Cuts long text into pieces, which bounds the work for a token. */
  readonly splitPieces?: (text: string, isCode: boolean) => string[];
  readonly startsTable?: (source: string, start?: number) => boolean;
  readonly tokenizeTable?: (source: string) => TableToken | undefined;
}
