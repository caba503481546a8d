// Models indent lists by eye. These rules nest what they meant to nest, where CommonMark counts columns.
import type { Lexer, Token } from 'marked';
import { opensFence, readFence } from './fences.js';
import {
  BULLET,
  endsText,
  isHeading,
  isIndentedData,
  isRule,
  isUnderline,
  lineAt,
  lineEnd,
  marginOf,
  NUMBER,
  widthOf,
} from './lines.js';
import type { Rules } from './rules.js';

const MARKER = new RegExp(String.raw`^([ \t]*)(${BULLET}|${NUMBER})([ \t]+|$)`);
const LIST_MARKERS = new RegExp(String.raw`^(?:[ \t]*(?:${BULLET}|${NUMBER})[ \t])*`);
const CONTAINER_MARKERS = new RegExp(String.raw`^(?: {0,3}(?:> ?|(?:${BULLET}|${NUMBER})(?: |$)))*`);
const TASK = /^\[([ x])\][ \t]+(?=\S)/i;
/** The end of a line that announces what follows it. */
const LEAD_IN = /(?:[:：]|\*\*)\s*$/;
/** A text that starts with a larger number starts with a year or a result. */
const LARGEST_START = 999;

export interface ItemToken {
  readonly type: 'list_item';
  readonly raw: string;
  readonly tokens: Token[];
  /** As written, in a numbered list. */
  readonly number?: number;
  /** Set for a task. */
  readonly checked?: boolean;
}

export interface ListToken {
  readonly type: 'list';
  readonly raw: string;
  readonly items: ItemToken[];
  readonly loose: boolean;
}

interface Marker {
  readonly indent: number;
  /** The bullet, or the sign after the number. */
  readonly sign: string;
  readonly number?: number;
  /** The column at which the item's content starts, and that content's first line. */
  readonly contentIndent: number;
  readonly content: string;
}

function readMarker(line: string): Marker | undefined {
  const match = MARKER.exec(line);
  if (!match || isRule(line.trimStart())) return undefined;
  const [whole, margin = '', mark = ''] = match;
  const indent = widthOf(margin);
  const markEnd = indent + mark.length;
  const text = line.slice(whole.length);
  const gap = widthOf(whole) - markEnd;
  // After a gap of five columns, an item starts with indented code, unless it starts like a sentence.
  const padding = text && (gap <= 4 || /^(?:\p{Lu}\p{Ll}|\*\*)/u.test(text)) ? gap : 1;
  return {
    indent,
    sign: mark.at(-1)!,
    number: mark.length > 1 ? parseInt(mark) : undefined,
    contentIndent: markEnd + padding,
    content: text && ' '.repeat(gap - padding) + text,
  };
}

const isNumbered = (marker: Marker) => marker.number !== undefined;

/** The marker of the list that starts `source`. A number with nothing after it is only a number. */
export function readFirstMarker(source: string): Marker | undefined {
  const line = lineAt(source);
  const marker = readMarker(line);
  if (!marker || marker.number! > LARGEST_START || isIndentedData(source)) return undefined;
  if (marker.content || !isNumbered(marker)) return marker;
  const next = lineAt(source, line.length + 1);
  return next.trim() && widthOf(marginOf(next)) > marker.indent ? marker : undefined;
}

/** Whether a line that lacks its indentation can go on from this one. */
function isProse(line: string): boolean {
  const text = line.replace(CONTAINER_MARKERS, '');
  return !!text.trim() && !isRule(line) && !isRule(text) && !isHeading(text) && !opensFence(text);
}

/** Collects the lines of one item, with the item's indentation taken off. */
class ItemReader {
  readonly lines: string[] = [];
  /** The end of the item's last line that is not blank. */
  end = 0;
  /** Whether the item holds a list of the other kind that was written without indentation. */
  private hasFlatList = false;
  private indentToRemove: number;
  private endsInProse = false;

  constructor(
    private readonly source: string,
    private readonly marker: Marker,
    private readonly rules: Rules,
    /** Whether the list's first item was one line with the second right under it. */
    private readonly inCompactList: boolean,
  ) {
    this.indentToRemove = marker.contentIndent;
  }

  read(start: number): void {
    const { source } = this;
    this.add(start, this.marker.content);
    let blanks: string[] = [];
    for (let position = this.end + 1; position < source.length;) {
      const line = lineAt(source, position);
      if (!line.trim()) {
        // An item may start with one blank line at most.
        if (this.lines.length === 1 && !this.lines[0]) return;
        blanks.push(line.slice(this.indentToRemove));
        position += line.length + 1;
        continue;
      }
      const content = this.contentOf(line, position, blanks.length > 0);
      if (content === undefined) return;
      for (const blank of blanks) this.lines.push(blank);
      if (blanks.length) this.endsInProse = false;
      blanks = [];
      this.add(position, content);
      position = this.end + 1;
    }
  }

  /** What a line adds to the item, or nothing if it is no part of the item. */
  private contentOf(line: string, position: number, afterBlank: boolean): string | undefined {
    const margin = marginOf(line);
    const indent = widthOf(margin);
    const depth = indent - this.marker.indent;
    const inner = indent < this.marker.contentIndent ? readMarker(line) : undefined;
    if (inner) {
      if (!this.nests(inner, afterBlank)) return undefined;
      this.indentToRemove = Math.min(indent, this.indentToRemove);
    } else if (depth < 2 && !(depth === 1 && opensFence(line))) {
      if (afterBlank || !this.endsInProse || endsText(this.source, position)) return undefined;
      // The line goes on with the paragraph, and must not become its underline.
      return isUnderline(line) ? `    ${line}` : line;
    }
    return ' '.repeat(Math.max(0, indent - this.indentToRemove)) + line.slice(margin.length);
  }

  /** Whether a marker that stands left of this item's content still starts an item inside it. */
  private nests(inner: Marker, afterBlank: boolean): boolean {
    const { marker } = this;
    const depth = inner.indent - marker.indent;
    if (depth < 0 || !inner.content) return false;
    if (isNumbered(inner) === isNumbered(marker)) {
      // The next number is a sibling, unless a nested list has counted up to it.
      const isNext = inner.number === marker.number! + 1 && this.indentToRemove === marker.contentIndent;
      return depth > 0 && !isNext;
    }
    if (depth > 0 || this.hasFlatList) return true;
    const isAnnounced = LEAD_IN.test(this.lines.at(-1)!);
    this.hasFlatList = isNumbered(marker)
      ? isAnnounced || !afterBlank || !this.inCompactList
      : isAnnounced && inner.number === 1;
    return this.hasFlatList;
  }

  /** Adds the line at `position`, with all of a fence or a formula that it opens, however those are indented. */
  private add(position: number, content: string): void {
    const { source, lines } = this;
    lines.push(content);
    this.end = lineEnd(source, position);
    const markers = LIST_MARKERS.exec(content)![0];
    const afterProse = this.rules.fenceAfterProse?.(source, position);
    if (afterProse || opensFence(content, markers.length)) {
      const first = source.slice(position, this.end).replace(LIST_MARKERS, (all) => ' '.repeat(widthOf(all)));
      const opener = afterProse ? marginOf(first) + lineAt(source, afterProse) : first;
      const fence = readFence(source, position, opener, this.rules, true);
      const margin = ' '.repeat(markers.length) + marginOf(content.slice(markers.length));
      for (const line of fence.lines) lines.push(margin + line);
      if (fence.closer) lines.push(margin + fence.closer);
      this.end = fence.end;
      this.endsInProse = false;
      return;
    }
    this.endsInProse = isProse(content) && (this.endsInProse || !content.startsWith('    '));
    const formula = this.rules.readFormulaLines?.(source, position);
    while (formula && this.end < formula.end) {
      const line = lineAt(source, this.end + 1);
      lines.push(line.trimStart());
      this.end += line.length + 1;
    }
  }
}

/** Whether the next marker goes on with the same list. A lone or a large number does so only in its turn. */
function isSibling(marker: Marker, next: Marker): boolean {
  if (next.sign !== marker.sign) return false;
  return !isNumbered(next) || next.number === marker.number! + 1 || (!!next.content && next.number! <= LARGEST_START);
}

export function tokenizeList(source: string, lexer: Lexer, rules: Rules): ListToken | undefined {
  let marker = readFirstMarker(source);
  if (!marker) return undefined;
  const items: ItemToken[] = [];
  let loose = false;
  let isCompact = false;
  let start = 0;
  while (marker) {
    const reader: ItemReader = new ItemReader(source, marker, rules, isCompact);
    reader.read(start);
    let nextStart: number = reader.end + 1;
    while (nextStart < source.length && !lineAt(source, nextStart).trim()) nextStart = lineEnd(source, nextStart) + 1;
    const next = readMarker(lineAt(source, nextStart));
    const goesOn: boolean = !!next && isSibling(marker, next);

    const text = reader.lines.join('\n');
    const [box = '', state] = TASK.exec(text) ?? [];
    const content = text.slice(box.length);
    const tokens = rules.lexSignedItem?.(content, lexer) ?? lexer.blockTokens(content, []);
    const raw = source.slice(start, goesOn ? nextStart : reader.end);
    items.push({ type: 'list_item', raw, tokens, number: marker.number, checked: state ? state !== ' ' : undefined });
    loose ||= (goesOn && nextStart > reader.end + 1) || tokens.slice(1, -1).some(({ type }) => type === 'space');
    if (!start) isCompact = !loose && reader.lines.length === 1;
    start += raw.length;
    marker = goesOn ? next : undefined;
  }
  return { type: 'list', raw: source.slice(0, start), items, loose };
}
