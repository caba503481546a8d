import type { Block } from './blocks.js';

// What the end of a stream holds back, because the next characters decide what it is.

/** Undecided lines are short. The bound keeps the expressions below cheap. */
const LONGEST_HELD = 400;

const CONTAINER_MARKERS = /^(?:[\s>]|(?:[-*+]|\d{1,9}[.)])\s)*/;
const UNDECIDED_LINE = new RegExp(
  `^(?:${[
    String.raw`[-+*_=#|:\s]*`, // a bullet, rule, underline, heading or table delimiter
    String.raw`\d{1,9}[.)]?`,
    String.raw`[\`~]{1,2}|\`{3,}[^\`]*|~{3,}.*`, // a fence
    String.raw`\[\^?[\w ]?\]?\s*|\[\^[^\s\]]*\]?:?\s*|\[[^\]^]+\]:\s*\S*(?:\s+["'(].*|\s*)`, // a task or a definition
  ].join('|')})$`,
);
const HALF_CHARACTER = /\u200d?[\ud800-\udbff]$|\u200d$/;

/** A header is a paragraph of pipes until its delimiter row is complete. */
export const TABLE_HEADER = /(?:^|\n)\|[^\n]*(?:\n[-|: ]*)?$/;

const UNDECIDED_INLINE =
  /(?:<(?:br ?\/?|b)?|&(?:#\w*|[a-z]\w{0,30})?|(?<!\\)\\|\[\^[\w-]*|!\[[^[\]\n]*(?:\](?:\([^)\n]*)?)?)$/;

export function withoutHalfCharacter(source: string): string {
  return source.slice(0, -2) + source.slice(-2).replace(HALF_CHARACTER, '');
}

/** The source without its last line, if that could still become another kind of block. */
export function withoutUndecidedLine(source: string): string {
  const start = source.lastIndexOf('\n') + 1;
  const line = source.slice(start);
  const isUndecided = line.length <= LONGEST_HELD && UNDECIDED_LINE.test(line.replace(CONTAINER_MARKERS, ''));
  return isUndecided ? source.slice(0, start) : source;
}

export function mayCloseFence(line: string): boolean {
  return /^[\s>]*[`~]*$/.test(line);
}

/** Inline text without the start of a tag, entity, escape, footnote or image at its end. */
export function withoutUndecidedInline(text: string): string {
  return text.replace(UNDECIDED_INLINE, '');
}

function isUnclosedFence({ token }: Block): boolean {
  const fence = /^ {0,3}(`{3,}|~{3,})/.exec(token!.raw)?.[1];
  const raw = token!.raw.trimEnd();
  const last = raw.slice(raw.lastIndexOf('\n') + 1 || raw.length).trim();
  return !!fence && !(last.startsWith(fence) && /^[`~]+$/.test(last));
}

/** Marks the blocks that the next token would extend, and tells whether they end in a fence. */
export function markOpen(root: Block, source: string): boolean {
  const open = source.endsWith('\n') ? 'line' : 'word';
  const afterBlankLine = /\n[ \t>]*\n$/.test(source.slice(-LONGEST_HELD));
  let inCode = false;
  for (let block: Block | undefined = root; block;) {
    const { kind, children }: Block = block;
    if (kind === 'code') inCode = isUnclosedFence(block);
    const ended =
      kind === 'code'
        ? !inCode
        : kind === 'paragraph' || kind === 'math'
          ? afterBlankLine
          : (kind === 'heading' || kind === 'row') && open === 'line';
    if (ended) break;
    block.open = open;
    block = kind === 'row' ? children.findLast((cell) => cell.children[0]!.text) : children.at(-1);
  }
  return inCode;
}
