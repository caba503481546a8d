// Fences whose marks share a line with prose or with code.
import { isItem, lineAt } from './lines.js';

/** The marks, and the language after them. */
const OPENER_AT_END = /(?<!`)(`{3,})([a-z][\w+#-]{0,20})?[ \t]*$/i;
const ANNOUNCES = /[:：]\**\s*$/;
/** Nothing but markers, or the start of a quote, a heading or a row. */
const NO_PROSE = /^(?:[\s*+-]|\d+[.)])*(?:$|[>#|])/;

const isOdd = (text: string, mark: string) => text.split(mark).length % 2 === 0;

/** Where a fence opens at the end of the prose on the line at `start`, as in "Here: ```js". */
export function fenceAfterProse(source: string, start: number): number | undefined {
  const line = lineAt(source, start);
  const opener = line.includes('```') && start + line.length < source.length && OPENER_AT_END.exec(line);
  if (!opener) return undefined;
  const prose = line.slice(0, opener.index);
  if (NO_PROSE.test(prose) || prose.includes('```') || isOdd(prose, '`')) return undefined;
  // A sentence about fences can end in the marks too. It takes two of a colon, a language and a line right under it.
  const next = lineAt(source, start + line.length + 1);
  const signs = [ANNOUNCES.test(prose), opener[2], next.trim() && !isItem(next)];
  return signs.filter(Boolean).length > 1 ? start + opener.index : undefined;
}

/** Whether `line` is code with the closing `mark` at its end. `next` is the line under it. */
export function closesAfterCode(line: string, mark: string, next: string): boolean {
  if (mark[0] !== '`' || !line.trimEnd().endsWith(mark) || next.trim() === mark) return false;
  const code = line.slice(0, line.indexOf(mark));
  if (line.slice(code.length).trimEnd() !== mark) return false;
  // In a comment or a string, the marks are part of the code.
  if (/^\s*(?:#|\/[/*]|\*\s|[\s>*+-]*$)/.test(code) || isOdd(code, '"') || /(?:'''|[=(,]\s*')$/.test(code))
    return false;
  return /[^\s:]$|[;})\]>] $/.test(code);
}
