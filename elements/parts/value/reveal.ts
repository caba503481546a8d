import { css, html } from 'lit';
import { background, danger, mono } from '../../shared/theme/tokens.js';

/** White space, and characters that draw nothing, pass for a space, or change the direction of what follows. */
const BLANK = String.raw`[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]`;
/** A stretch of blanks, or more combining marks than any script stacks. The bound keeps the pattern within every engine's limits. */
const SUSPECT = new RegExp(String.raw`${BLANK}{1,1000}|\p{M}{9,1000}`, 'gu');
const HIDDEN = /[^\n\t ]/gu;

/** A stretch that has more than any of these is drawn as one mark with a count. */
const MAX_BLANKS = 80;
const MAX_LINE_BREAKS = 4;
const MAX_HIDDEN = 4;
/** How many characters of a limit one mark uses up, since it costs far more to draw. */
const MARK_COST = 100;
const NAME_LIMIT = 1000;

export interface RevealedText {
  readonly content: readonly unknown[];
  /** There is more than `content` shows. */
  readonly isTruncated: boolean;
}

function codePoint(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** The start and end of each suspect stretch, however long. */
function* stretchesOf(text: string): Generator<[start: number, end: number]> {
  let stretch: [number, number] | undefined;
  for (const { 0: match, index } of text.matchAll(SUSPECT)) {
    if (stretch && stretch[1] !== index) yield stretch;
    stretch = [stretch?.[1] === index ? stretch[0] : index, index + match.length];
  }
  if (stretch) yield stretch;
}

function isLong(stretch: string): boolean {
  if (stretch.length > MAX_BLANKS) return true;
  return stretch.split('\n').length - 1 > MAX_LINE_BREAKS || (stretch.match(HIDDEN)?.length ?? 0) > MAX_HIDDEN;
}

function summarize(stretch: string): string {
  const kinds = new Set<string>();
  let count = 0;
  for (const character of stretch) {
    if (kinds.size <= MAX_HIDDEN) kinds.add(character);
    count++;
  }
  return `${[...kinds].slice(0, MAX_HIDDEN).map(codePoint).join(' ')}${kinds.size > MAX_HIDDEN ? ' …' : ''} × ${count}`;
}

/** The text in order, as plain pieces and marks. */
function* piecesOf(text: string): Generator<string | { mark: string }> {
  let done = 0;
  for (const [start, end] of stretchesOf(text)) {
    const stretch = text.slice(start, end);
    if (isLong(stretch)) {
      // A line break separates commands, so one is kept.
      yield* [text.slice(done, start), { mark: summarize(stretch) }, stretch.includes('\n') ? '\n' : ''];
      done = end;
      continue;
    }
    for (const { 0: character, index } of stretch.matchAll(HIDDEN)) {
      yield* [text.slice(done, start + index), { mark: codePoint(character) }];
      done = start + index + character.length;
    }
  }
  yield text.slice(done);
}

/**
 * Text for someone who must know exactly what it says, up to `limit` characters. A hidden character is drawn as its code
 * point. A long stretch of them, or of white space, is one mark with a count, so that it pushes nothing out of sight.
 */
export function reveal(text: string, limit: number): RevealedText {
  const content: unknown[] = [];
  let left = limit;
  for (const piece of piecesOf(text)) {
    const isPlain = typeof piece === 'string';
    const cost = isPlain ? piece.length : MARK_COST;
    if (cost > left) return { content: [...content, `${isPlain ? piece.slice(0, left) : ''}…`], isTruncated: true };
    if (cost) content.push(isPlain ? piece : html`<mark dir="ltr">${piece.mark}</mark>`);
    left -= cost;
  }
  return { content, isTruncated: false };
}

/** A tool's name, where nothing is being approved. */
export function revealName(name: string): readonly unknown[] {
  return reveal(name, NAME_LIMIT).content;
}

export const revealStyles = css`
  mark {
    margin-inline: 1px;
    padding: 0 3px;
    border: 1px solid;
    border-radius: 4px;
    background: ${background};
    color: ${danger};
    font: 0.8em ${mono};
  }
`;
