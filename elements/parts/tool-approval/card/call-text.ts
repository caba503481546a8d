import { isRecord } from '../../../../runtime/equal.js';
import { isJson } from '../../../../runtime/json.js';
import type { ToolPart } from '../../../../runtime/model/parts.js';
import { formatValue } from '../../value/format.js';
import { reveal } from '../../value/reveal.js';

/** More arguments than this read better as one value than as a list. */
const MAX_LISTED = 40;
/** A long stretch of blanks draws as one mark, so this many times more text is read than can be drawn. */
const READ_AHEAD = 50;

type Content = readonly unknown[];

export interface ArgumentRow {
  readonly key: string;
  readonly name: Content;
  /** It is missing where the card's diff draws it. */
  readonly value?: Content;
}

/** All that the card shows of a call. */
export interface CallText {
  readonly name: Content;
  /** The arguments by name, if they make a list. */
  readonly rows?: readonly ArgumentRow[];
  /** The input as one value, if it makes no list. */
  readonly value?: Content;
  /** What each of the approval's choices covers beyond this call, by the choice's ID. */
  readonly covers: ReadonlyMap<string, readonly Content[]>;
  /** Nothing is left out, so the call can be approved. */
  readonly isWhole: boolean;
}

/** Whether a string, drawn bare, would pass for another value or would hide where it starts and ends. */
function needsQuotes(text: string): boolean {
  return /^["\s]/.test(text) || /[ \t]/.test(text.at(-1)!) || isJson(text);
}

/** Draws the name and each argument up to `limit` characters, except the values of those named by `inDiff`. */
export function callText(
  { toolName, input, approval }: Pick<ToolPart, 'toolName' | 'input' | 'approval'>,
  limit: number,
  inDiff: readonly string[] = [],
): CallText {
  let isWhole = true;

  function draw(text: string): Content {
    const { content, isTruncated } = reveal(text, limit);
    isWhole &&= !isTruncated;
    return content;
  }

  function drawValue(value: unknown): Content {
    if (typeof value === 'string') return draw(!value || needsQuotes(value) ? `"${value}"` : value);
    const { text, isTruncated, isUnreadable } = formatValue(value, limit * READ_AHEAD);
    isWhole &&= !isTruncated && !isUnreadable;
    return draw(isTruncated ? `${text}…` : text);
  }

  function drawRow([key, value]: [string, unknown]): ArgumentRow {
    return { key, name: draw(key), value: inDiff.includes(key) ? undefined : drawValue(value) };
  }

  const name = draw(toolName);
  const isPlain = isRecord(input) && Object.getPrototypeOf(input) === Object.prototype;
  const entries = isPlain ? Object.entries(input) : input === undefined ? [] : undefined;
  const body = entries && entries.length <= MAX_LISTED ? { rows: entries.map(drawRow) } : { value: drawValue(input) };
  const covers = new Map(approval?.choices?.map((choice) => [choice.id, choice.covers?.map(draw) ?? []]));
  return { name, ...body, covers, isWhole };
}
