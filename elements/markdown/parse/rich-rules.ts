import { Marked, type TokenizerExtension } from 'marked';
import { placeAnchors } from './anchors.js';
import { tokenizeDetails } from './details.js';
import type { DocumentRules } from './document-rules.js';
import { extend } from './extend.js';
import { readFormulaLines } from './formulas.js';
import { stockTokenizer } from './lexer.js';
import { FOOTNOTE_LABEL, matcherOf, NUMBERED_SOURCE } from './lines.js';
import { parseOpen, withoutHalfCharacter } from './open-end.js';
import { startsTable, tokenizeTable } from './tables.js';
import { weightOf } from './weight.js';

const ALERT_MARKER = /^\s*\[!(note|tip|important|warning|caution)\][ \t]*\n?(?![(])/i;
// A note goes on through indented lines, and through plain lines that directly follow its text.
const FOOTNOTE = new RegExp(
  String.raw`^ {0,3}\[(${FOOTNOTE_LABEL})\]:[ \t]*([^\n]*(?:\n(?:[ \t]*\n)*(?:  |\t)[ \t]*\S[^\n]*|\n(?![\s>#*+\`~|[-]|\d+[.)] )[^\n]+)*)`,
);
const isNumberedSource = matcherOf(NUMBERED_SOURCE);

const EXTENSIONS: TokenizerExtension[] = [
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
    startsTable,
    tokenizeTable: (source) => tokenizeTable(source, math),
    parseOpen: (arrived, parse) => parseOpen(arrived, parse, math),
    extend: (root, added) => extend(root, withoutHalfCharacter(added)),
    placeAnchors,
    weightOf,
  };
}
