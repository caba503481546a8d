// Tells formulas from prices, variables and escaped brackets.
import { LONGEST_FORMULA } from './limits.js';
import { FENCE_OPENER, HEADING_MARKER, isItem, lineAt, matcherOf } from './lines.js';
import { closerOf, DISPLAY_DELIMITER, ENVIRONMENT } from './math-delimiters.js';
import { matchSqlQuote } from './sql-quotes.js';

const DISPLAY_MARKS = new RegExp(String.raw`\`[^\`]*\`|\\[\\$]|${DISPLAY_DELIMITER}`, 'g');
const OPENER = new RegExp(String.raw`^(?:\$\$(?!\$)|\\[[(]|\\begin\{${ENVIRONMENT}\})`);
const DOLLARS = /^\$(?:`([^`\n]+)`|(\s*\\begin[^$]+|(?:\\.|[^\\$\n`])+))\$/;
/** `\\(x\\)` and `\\[x\\]`, from a model that escaped its backslashes as for JSON. */
const ESCAPED_TWICE = /^\\\\(?:\(((?:(?!\\\\\().)+?)\\\\\)|\[((?:(?!\\\\\[).)+?)\\\\\])/;
const ARRIVING_DOLLAR = /^\$(?:$| ?(?:\\|\|?[a-z](?:$|[_^(|]| ?[=+<>\\]))[^$\n]{0,160}$| $)/i;
const ARRIVING_COMMAND = /^\\(?:b(?:e(?:g(?:in?)?)?|o(?:x(?:ed?)?)?)?|begin\{[a-z*]*|boxed\{.*)$/i;

const TEX_SIGN = /[\\^_=]/;
/** A word of prose, as opposed to a product such as `xy` or a function's name. */
const WORD = /\b(?!sin|cos|tan|log|exp)[a-z]{3}|\b(?:or|to|at|in|of|is|vs)\b|[\u0400-\u1fff\u2e80-\ud7af]/i;
const PRICE_AND_WORD = /^[\d.,]+[a-z]?[.,;:)*]*\s+[a-z]{2}/i;
const isOtherBlock = matcherOf(FENCE_OPENER, HEADING_MARKER);

export interface Formula {
  readonly raw: string;
  readonly tex: string;
  readonly display: boolean;
}

/** TeX without its commands and innermost groups. Any word that is left is prose. */
const withoutCommands = (tex: string) => tex.replace(/\\[a-z]+|\{[^{}]*\}/gi, '#');
const THREE_WORDS = /[a-z\xc0-\u1fff]{2} [a-z\xc0-\u1fff]{2,20} [a-z\xc0-\u1fff]{2}/i;
const hasSentence = (tex: string) => THREE_WORDS.test(tex) && THREE_WORDS.test(withoutCommands(tex));

/** Whether a line reads as part of a formula, and not as prose. */
function readsAsTex(line: string): boolean {
  return TEX_SIGN.test(line)
    ? !hasSentence(line) && !/\*\*\p{L}|[$`]/u.test(line)
    : !/\p{L}{3}|^[\s\d.)*+-]*\$/u.test(line);
}

const hasCommand = (tex: string) => /\\[a-z]|[\^_]\{|\^./i.test(tex);

/** Brackets, a set or an absolute value. A pipe in one of these parts no cells. */
const ENCLOSED = /\([^()]*\)|\[[^[\]]*\]|\\\{[^{}]*\\\}|\|[^\s|](?:[^|]*[^\s|])?\|/g;
/** `a | b` or `3 | n`, where one divides the other. */
const DIVIDES = /\b[a-z] \| \w|\d \| [a-z]\b/gi;
/** The corners of a figure, or a function such as `gcd(a, b)`. */
const FIGURE_OR_CALL = /^ (?:[A-Z]{3,4}|[A-Za-z]{3}\([^()]+\)) $/;

/** Whether text with a space inside one of its dollars, or inside both, is a formula. */
function isPaddedMath(tex: string, before: string, after: string): boolean {
  if (/^\w/.test(after) || hasSentence(tex)) return false;
  if (hasCommand(tex)) return !/^[a-z]{3}/i.test(tex);
  // `10 $ - 20 $`, `$ 5 + $ 6`, and dollars in two cells of a table.
  if (/\d $/.test(before) || /[-+*=|]\s*$|^\s*\||\s\|\s/.test(tex.replace(ENCLOSED, 'x').replace(DIVIDES, 'x')))
    return false;
  if (FIGURE_OR_CALL.test(tex)) return true;
  if (!/^\s.*\s$/s.test(tex)) return TEX_SIGN.test(tex) && !WORD.test(tex) && !/^\w\w/.test(tex);
  // `$ 5 or $ 6`, and a shell's prompts.
  return TEX_SIGN.test(tex)
    ? !/[a-z]{2} [a-z-]/i.test(tex)
    : !WORD.test(tex) && !/^\s*(?:[\d.,]+\s\p{L}|[a-z]{2}\s*$)/u.test(tex);
}

/** Whether what stands between two single dollars is a formula. `before` and `after` are the text around them. */
function isDollarMath(tex: string, before: string, after: string): boolean {
  const trimmed = tex.trim();
  const startsWithSign = /^[\\^_]/.test(tex);
  // PHP's `$_GET` is no subscript.
  if (!trimmed || /^[${]/.test(after) || /^_[A-Z]{3}/.test(tex)) return false;
  // `H$_2$O` and `the$n$th`, but not `US$5` or `df$name`.
  if (/[\w$]$/.test(before) && !startsWithSign && !/^[a-z](?:$|[\\^_].*\w$)/i.test(tex)) return false;
  // `$a, $b` and `$HOME/$USER`, but not `$x_1,$` or `$x, y,$`.
  if (/(?<!\\)[(/,:;"]$/.test(trimmed) && !/(?:[\\^_=].*|, ?[a-z])[,;]$/.test(tex)) return false;
  // `$5 now, 6$ later`, but not `$2 xy$`.
  if (PRICE_AND_WORD.test(trimmed) && WORD.test(tex) && !hasCommand(tex)) return false;
  if (tex !== trimmed) return isPaddedMath(tex, before, after);
  // `$\times$2` and `$n$th`, but not `$5-$6`, `$A$1`, `$a$b` or `$first$last`.
  if (/^\d/.test(after)) return startsWithSign || /^[<>~]/.test(tex);
  if (/^\w/.test(after))
    return startsWithSign || (/^(?![a-z]{2}).*[\w)}]$/i.test(tex) && /^(?:[a-z]{2}|[sd]\b)/i.test(after));
  // `**$5** and **$**`, but not `$x^*$`.
  return !/\*\*$|^\d.*[^^_][-*]$/.test(tex);
}

/** `\[1\]`, `\[sic\]` and `a\[i\]` are escaped brackets. */
function isBracketMath(tex: string, before: string, fillsLine: boolean): boolean {
  if (/[\\^_=+<>]/.test(tex) && !/^[\p{L}\s]*(?:\\_[\p{L}\s]*)+$/u.test(tex)) return true;
  if (/[\w\]]$/.test(before) || !tex.trim()) return false;
  if (/^\s.*\s$/s.test(tex)) return !/\p{L}{3}\s+\p{L}{3}/u.test(tex);
  return fillsLine ? !WORD.test(tex) : /^(?:\d+[a-z]+|[a-z]'?(?:\(.*\)|!))$/i.test(tex);
}

function matchBoxed(source: string): Formula | undefined {
  let depth = 0;
  for (const { 0: mark, index } of source.matchAll(/\\.|[{}]/g)) {
    if (mark === '{') depth++;
    if (mark === '}' && !--depth)
      return { raw: source.slice(0, index + 1), tex: source.slice(0, index + 1), display: false };
  }
  return undefined;
}

function matchEscapedTwice(source: string): Formula | undefined {
  const [raw, inline, display] = ESCAPED_TWICE.exec(source) ?? [];
  const tex = inline ?? display ?? '';
  // A regular expression in a string, such as `\\(\\d+\\)`, is escaped in the same way.
  if (!raw || !/\\[a-z]{2}|\w ?[\^_=]|^ ?[a-z] ?$/i.test(tex) || /\\[dws.](?![a-z])/.test(tex)) return undefined;
  return { raw, tex: /(?<!\\)\\[a-z]/i.test(tex) ? tex : tex.replaceAll('\\\\', '\\'), display: !inline };
}

/** The formula at the start of `source`. `before` holds the last characters that precede it. */
export function matchFormula(source: string, before: string): Formula | undefined {
  if (source.startsWith('\\boxed{')) return matchBoxed(source);
  if (source.startsWith('\\\\')) return matchEscapedTwice(source);
  const opener = OPENER.exec(source)?.[0];
  if (!opener) {
    const [raw = '', quoted, tex = ''] = DOLLARS.exec(source) ?? [];
    const isMath = quoted ?? (raw && isDollarMath(tex, before, source.slice(raw.length, raw.length + 2)));
    return isMath ? { raw, tex: quoted ?? tex, display: false } : undefined;
  }
  const closer = closerOf(opener);
  const end = source.indexOf(closer, opener.length + 1);
  if (end < 0) return undefined;
  const raw = source.slice(0, end + closer.length);
  const tex = opener.length > 2 ? raw : source.slice(opener.length, end);
  const fillsLine = /(?:^|\n)$/.test(before) && /^\s*$/.test(lineAt(source, raw.length));
  if (opener === '\\[' && !isBracketMath(tex, before, fillsLine)) return undefined;
  // `$$ or $$$` rates a restaurant.
  const hasOnlyWords = !fillsLine && !/[\\^_=+<>/]/.test(tex) && WORD.test(tex) && /[ (]$/.test(tex);
  const endsInLabel = /\p{L}{3}\**:\** $/u.test(tex);
  const isRating = opener === '$$' && (source[raw.length] === '$' || hasOnlyWords || endsInLabel);
  return isRating ? undefined : { raw, tex, display: opener !== '\\(' };
}

/** Whether `source`, at the end of a stream, is the start of a formula. */
export function isFormulaArriving(source: string, before: string): boolean {
  const opener = OPENER.exec(source)?.[0];
  if (!opener) return ARRIVING_COMMAND.test(source) || (!/\w$/.test(before) && ARRIVING_DOLLAR.test(source));
  const body = source.slice(opener.length);
  return (
    !body.includes(closerOf(opener)) && !(opener === '$$' && /^[\s$]+[a-z]{2}/i.test(body) && !TEX_SIGN.test(body))
  );
}

/** The opener of display math that a line leaves open. */
function findOpener(line: string): RegExpExecArray | undefined {
  let opener: RegExpExecArray | undefined;
  for (const match of line.matchAll(DISPLAY_MARKS)) {
    if (!opener) opener = OPENER.test(match[0]) ? match : undefined;
    else if (match[0] === closerOf(opener[0])) opener = undefined;
  }
  return opener;
}

export interface FormulaLines {
  /** After the closer, or at the end of the last line if there is none. */
  readonly end: number;
  readonly closed: boolean;
}

/**
 * The display math that opens on the rest of the line at `start` and runs on through later lines. As in a fence,
 * `=` or `- b` on such a line starts no heading or list. Each line is judged without those after it, so that a stream
 * never has to take one back.
 */
export function readFormulaLines(source: string, start: number): FormulaLines | undefined {
  const first = lineAt(source, start);
  const opener = /\$\$|\\(?:\[|begin)/.test(first) ? findOpener(first) : undefined;
  if (!opener || matchSqlQuote(source.slice(start + opener.index), first.slice(0, opener.index).slice(-16)))
    return undefined;
  const closer = closerOf(opener[0]);
  const rest = first.slice(opener.index + opener[0].length);
  const isEnvironment = opener[0].length > 2;
  if (!isEnvironment && rest.trim() && !(TEX_SIGN.test(rest) && readsAsTex(rest))) return undefined;
  // After a blank line, and after `$$` at the end of a sentence, a line has to look like TeX.
  let inDoubt = !isEnvironment && !rest.trim() && first.trim() !== opener[0];
  let end = start + first.length;
  for (let position = end + 1; position < source.length && position - start < LONGEST_FORMULA;) {
    const line = lineAt(source, position);
    const closerAt = line.indexOf(closer);
    const tex = closerAt < 0 || line[closerAt + closer.length] === '$' ? line : line.slice(0, closerAt);
    if (isOtherBlock(line) || (inDoubt ? !readsAsTex(tex) : isItem(line) && hasSentence(tex))) break;
    if (tex !== line) return { end: position + closerAt + closer.length, closed: true };
    inDoubt = !line.trim();
    position += line.length + 1;
    if (!inDoubt) end = position - 1;
  }
  return { end, closed: false };
}
