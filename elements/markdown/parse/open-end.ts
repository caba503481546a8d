// What the end of a stream holds back, because the next characters decide what it is.
import type { Block } from './blocks.js';
import type { DetailsToken } from './details.js';
import type { ParsedSource } from './document-rules.js';
import type { FenceToken } from './fences.js';
import type { ParagraphToken } from './lexer.js';
import { BULLET, DELIMITER_CHARACTER, DETAILS_OPENER, NUMBER } from './lines.js';
import { withoutUndecidedCell } from './tables.js';

/** Undecided lines are short. The bound keeps the expressions below cheap. */
const LONGEST_HELD = 400;

const CONTAINER_MARKERS = new RegExp(String.raw`^(?:[\s>]|(?:${BULLET}|${NUMBER})\s)*`);
const UNDECIDED_LINE = new RegExp(
  `^(?:${[
    String.raw`(?:${DELIMITER_CHARACTER}|[*_#])*`, // a bullet, rule, underline, heading or table delimiter
    `${NUMBER}?`,
    String.raw`[\`~]{1,2}|\`{3,}[^\`]*|~{3,}.*`, // a fence
    String.raw`\[\^?[\w ]?\]?\s*|\[\^[^\s\]]*\]?:?\s*|\[[^\]^]+\]:\s*\S*(?:\s+["'(].*|\s*)`, // a task or a definition
    String.raw`\[![a-z]*`, // an alert
    String.raw`<details[ a-z]*|(?:${DETAILS_OPENER}\s*)?(?:<\/?[a-z]*|<summary>(?:(?!<\/summary>).)*)`, // the tags of a disclosure
  ].join('|')})$`,
  'i',
);
const HALF_CHARACTER = /\u200d?[\ud800-\udbff]$|\u200d$/;

/** A header is a paragraph of pipes until its delimiter row is complete. */
const TABLE_HEADER = new RegExp(String.raw`(?:^|\n) *\|[^\n]*(?:\n${DELIMITER_CHARACTER}*)?$`);

/** What the next line decides: the marks of a fence after prose, and a row after a blank line, which may be a header. */
const UNDECIDED_END = /(?<=[:：]\** ?)```[\w+#-]*\n?$|(?<=\n\n)\|(?![ :]*--).*\|\n$|(?<=(?<!\|)\n\n)\|.*\|\n\n$/;

const UNDECIDED_INLINE =
  /(?:<(?:br ?\/?|\/[a-z]*|[bdeikmsu][a-z]{0,6})?|&(?:#\w*|[a-z]\w{0,30})?|(?<!\\)\\|\[\^[\w-]*|!\[[^[\]\n]*(?:\](?:\([^)\n]*)?)?)$/;

export function withoutHalfCharacter(source: string): string {
  return source.slice(0, -2) + source.slice(-2).replace(HALF_CHARACTER, '');
}

/** The source without its last line, if that could still become another kind of block. */
function withoutUndecidedLine(source: string, math: boolean): string {
  const start = source.lastIndexOf('\n') + 1;
  const line = source.slice(start);
  if (line.length > LONGEST_HELD) return source;
  const content = line.replace(CONTAINER_MARKERS, '');
  if (UNDECIDED_LINE.test(content)) return source.slice(0, start);
  return content[0] === '|' ? source.slice(0, start) + withoutUndecidedCell(line, math) : source;
}

function mayCloseFence(line: string): boolean {
  return /^[\s>]*[`~]*$/.test(line);
}

/** Inline text without the start of a tag, entity, escape, footnote or image at its end, and apart from it the delimiters that end it. */
export function splitOpenInline(arrived: string): { text: string; closing: string } {
  const text = arrived.replace(UNDECIDED_INLINE, '');
  let end = text.length;
  while (end > text.length - 8 && /[*_~]/.test(text[end - 1] ?? '') && text[end - 2] !== '\\') end--;
  return { text: text.slice(0, end), closing: text.slice(end) };
}

/** Whether no more text can join the last block of a stream. */
function hasEnded({ kind, token }: Block, open: Block['open'], afterBlankLine: boolean): boolean {
  switch (kind) {
    case 'code':
      return (token as FenceToken).closed !== false;
    case 'details':
      return (token as DetailsToken).closed;
    case 'paragraph':
      return afterBlankLine && !(token as ParagraphToken).inFormula;
    case 'heading':
    case 'row':
      return open === 'line';
    default:
      return kind === 'summary';
  }
}

/** Marks the blocks that the next token would extend, and tells whether they end in a fence. */
function markOpen(root: Block, source: string): boolean {
  const open = source.endsWith('\n') ? 'line' : 'word';
  const afterBlankLine = /\n[ \t>]*\n$/.test(source.slice(-LONGEST_HELD));
  let inCode = false;
  let block: Block | undefined = root;
  while (block && !hasEnded(block, open, afterBlankLine)) {
    block.open = open;
    inCode ||= block.kind === 'code';
    block = block.kind === 'row' ? block.children.findLast((cell) => cell.children[0]!.text) : block.children.at(-1);
  }
  return inCode;
}

/** Parses what has arrived of a stream, without what is undecided at its end. */
export function parseOpen(arrived: string, parse: (source: string) => ParsedSource, math: boolean): ParsedSource {
  const source = withoutHalfCharacter(arrived);
  const decided = parse(withoutUndecidedLine(source, math));
  const inCode = markOpen(decided.root, decided.source);
  let shown = decided.source;
  if (!inCode) {
    const held = UNDECIDED_END.exec(`\n\n${shown.slice(-LONGEST_HELD)}`)?.[0];
    if (held) shown = shown.slice(0, -held.length);
  } else if (!mayCloseFence(source.slice(source.lastIndexOf('\n') + 1))) {
    // In a fence, a line that looks like a bullet is only code.
    shown = source;
  }
  if (shown === decided.source) return decided;
  const parsed = parse(shown);
  markOpen(parsed.root, shown);
  return parsed;
}

export const withoutTableHeader = (text: string) => text.replace(TABLE_HEADER, '');

const ARRIVING_LINK =
  /^\[((?:[^[\]\n]|\[[^[\]\n]*\]){0,300}(?:\n[^[\]\n]{0,100})?)(?:\](?:\((?:[^()\n]|\([^()\n]*\)?)*|\[[^\]\n]*)?)?$/;

/** The label of a link that is still arriving. After a word, as in `items[0`, it takes `](` to tell. */
export function arrivingLabel(source: string, before: string, open: Block['open']): string | undefined {
  // A label may go on over one line break.
  const isArriving = open === 'word' || (open && /^\[\p{L}[^\]\n]*$/u.test(source));
  return isArriving && (!/[\w\])]$/.test(before) || source.includes(']('))
    ? ARRIVING_LINK.exec(source)?.[1]
    : undefined;
}
