import { Marked, type TokenizerExtension } from 'marked';
import { tokenizeDetails } from './details.js';
import type { DocumentRules } from './document-rules.js';
import { extend } from './extend.js';
import { readFormulaLines } from './formulas.js';
import { closesAfterCode, fenceAfterProse } from './inline-fences.js';
import { stockTokenizer } from './lexer.js';
import { FOOTNOTE_LABEL, matcherOf, NUMBERED_SOURCE } from './lines.js';
import { parseOpen, withoutHalfCharacter } from './open-end.js';
import { splitPieces } from './pieces.js';
import { lexSignedItem, tokenizePrompt } from './signs.js';
import { startsTable, tokenizeTable } from './tables.js';

const ALERT_MARKER = /^\s*\[!(note|tip|important|warning|caution)\][ \t]*\n?(?![(])/i;
// A note goes on through indented lines, and through plain lines that directly follow its text.
const FOOTNOTE = new RegExp(
  String.raw`^ {0,3}\[(${FOOTNOTE_LABEL})\]:[ \t]*([^\n]*(?:\n(?:[ \t]*\n)*(?:  |\t)[ \t]*\S[^\n]*|\n(?![\s>#*+\`~|[-]|\d+[.)] )[^\n]+)*)`,
);
const isNumberedSource = matcherOf(NUMBERED_SOURCE);

/** `>50%`, `>= 3` and `# of users` start with a sign, and with no marker of a quote or a heading. */
const STARTS_WITH_SIGN = /^ {0,3}(?:>(?!\d+[.)]\s)(?:=|\$?\d)|# of )/;

const LONGEST_TITLE = 120;
/** Several lines, or a line of code. */
const NO_TITLE = /\n|[;{}]$|\w\(.*\)$/;
const SENTENCE_END = /[.!。！][*_)"”]{0,3}$/;

/** Models put `---` right under a paragraph, and a long line of dashes under anything. */
function isRuleUnder(text: string, underline: string): boolean {
  if (underline.includes('---') && SENTENCE_END.test(text)) return true;
  return underline.includes('-'.repeat(10)) && (text.length > LONGEST_TITLE || NO_TITLE.test(text));
}

const EXTENSIONS: TokenizerExtension[] = [
  {
    name: 'sign',
    level: 'block',
    tokenizer(source) {
      return STARTS_WITH_SIGN.test(source) ? this.lexer.options.tokenizer!.paragraph(source) : undefined;
    },
  },
  { name: 'prompt', level: 'block', tokenizer: tokenizePrompt },
  {
    name: 'footnote',
    level: 'block',
    tokenizer(source) {
      const [raw, label = '', text = ''] = FOOTNOTE.exec(source) ?? [];
      if (!raw) return undefined;
      return {
        type: 'footnote',
        raw,
        tag: label.toLowerCase(),
        tokens: this.lexer.blockTokens(text.replace(/^(?: {2,4}|\t)/gm, ''), []),
      };
    },
  },
  {
    name: 'details',
    level: 'block',
    tokenizer(source) {
      return tokenizeDetails(source, this.lexer);
    },
  },
  {
    // marked would add a definition to the paragraph before it.
    name: 'source',
    level: 'block',
    tokenizer: (source) => (isNumberedSource(source) ? stockTokenizer.def(source) : undefined),
  },
];

const { extensions } = new Marked({ extensions: EXTENSIONS }).defaults;

export function richRules(math: boolean): DocumentRules {
  return {
    extensions,
    alertMarker: ALERT_MARKER,
    readFormulaLines: math ? readFormulaLines : undefined,
    isRuleUnder,
    fenceAfterProse,
    closesAfterCode,
    lexSignedItem,
    splitPieces,
    startsTable,
    tokenizeTable: (source) => tokenizeTable(source, math),
    parseOpen: (arrived, parse) => parseOpen(arrived, parse, math),
    extend: (root, added) => extend(root, withoutHalfCharacter(added)),
  };
}
