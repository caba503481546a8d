import type { Tokens } from 'marked';
import { FENCE_OPENER, isItem, lineAt, lineEnd, marginOf, matcherOf, widthOf } from './lines.js';
import type { Rules } from './rules.js';

export const opensFence = matcherOf(FENCE_OPENER);

const FENCE_LINE = /^([ \t]*)(`{3,}|~{3,})(.*)$/s;

/** What follows the opening marks when a model starts its code there, and names no language. */
const STARTS_AS_CODE = /^(?:[{[]$|\{"|<[!?a-z]|\S+ .*[;{:]$|[\w.]+\(.*\);?$)/i;

export interface FenceToken extends Tokens.Code {
  /** Whether its code starts on the line of the opening marks. */
  readonly startsOnOpener: boolean;
  readonly closed: boolean;
  /** How many fences are open inside a `markdown` fence. */
  readonly unclosedInside: number;
}

interface Fence {
  readonly info: string;
  /** The lines of code, without the fence's indentation. */
  readonly lines: string[];
  /** Empty when the closing marks end the last of `lines`. */
  readonly closer?: string;
  readonly unclosedInside: number;
  readonly end: number;
}

function sharedLength(margin: string, line: string): number {
  let length = 0;
  while (length < margin.length && margin[length] === line[length]) length++;
  return length;
}

/**
 * Reads the fence that opens on the line at `start`. `opener` is that line, with any list markers turned into spaces.
 * Only white space that the code shares with the opener is taken off, so the code's own tabs stay.
 */
export function readFence(source: string, start: number, opener: string, rules: Rules, inList?: boolean): Fence {
  const [, openerMargin = '', mark = '', info = ''] = FENCE_LINE.exec(opener)!;
  const holdsMarkdown = /^\s*(?:markdown|md)\s*$/i.test(info);
  const lines: string[] = [];
  let margin: string | undefined;
  let unclosedInside = 0;
  let end = lineEnd(source, start);
  while (end + 1 < source.length) {
    const line = lineAt(source, end + 1);
    // A fence that a model forgot to close ends with its item.
    if (inList && margin && isItem(line) && widthOf(marginOf(line)) < widthOf(margin)) break;
    end += line.length + 1;
    const [, lineMargin = '', lineMark = '', rest = ''] = FENCE_LINE.exec(line) ?? [];
    if (lineMark.startsWith(mark) && widthOf(lineMargin) < widthOf(openerMargin) + 4) {
      const isCloser = !rest.trim();
      if (isCloser && !unclosedInside) return { info, lines, closer: lineMark, unclosedInside, end };
      if (holdsMarkdown) unclosedInside += isCloser ? -1 : 1;
    }
    // Code that starts further left than its fence was not indented with it, and keeps its shape.
    if (line.trim()) margin ??= openerMargin.slice(0, sharedLength(openerMargin, line));
    lines.push(line.slice(sharedLength(margin ?? openerMargin, line)));
    if (!unclosedInside && rules.closesAfterCode?.(line, mark, lineAt(source, end + 1)))
      return { info, lines, closer: '', unclosedInside, end };
  }
  return { info, lines, unclosedInside, end };
}

export function tokenizeFence(source: string, rules: Rules = {}): FenceToken | undefined {
  if (!opensFence(source)) return undefined;
  const { info, lines, closer, unclosedInside, end } = readFence(source, 0, lineAt(source), rules);
  if (closer === '') lines.push(lines.pop()!.split(/ ?```/)[0]!);
  const startsOnOpener = STARTS_AS_CODE.test(info.trim());
  if (startsOnOpener) lines.unshift(info.trim());
  return {
    type: 'code',
    raw: source.slice(0, end),
    lang: startsOnOpener ? '' : info.trim().replace(/\\([!-/:-@[-`{-~])/g, '$1'),
    // An empty last line shows only if a line break follows it.
    text: lines.join('\n') + (lines.at(-1) === '' ? '\n' : ''),
    startsOnOpener,
    closed: closer !== undefined,
    unclosedInside,
  };
}
