import ansiRegex from 'ansi-regex';

/** The start of a sequence whose end is missing. `ansi-regex` matches only whole ones. */
export const UNFINISHED = /\x1b[\]PX^_][^\x07\x18\x1a\x1b\x80-\x9f\n]*|(?:\x1b\[|\x9b)[0-?]*[ -/]*|\x1b[ -/]*/;
/** An escape sequence, whole or not. */
export const SEQUENCE = new RegExp(`${ansiRegex().source}|${UNFINISHED.source}`, 'g');

const STARTS_AS_JSON = /^\s*["[{]/;
const HOLDS_JSON = /\{\s{0,20}\\{0,7}"[^"\n]{1,100}":/;
/** ESC as JSON spells it, up to three strings deep, with the backslash that may end a link or a title. */
const ESCAPE_IN_JSON = /(\\{1,4})u001b(\1\1(?!u001b))?/gi;
const BELL_IN_JSON = /\\{1,4}u0007/g;

/** Drops a terminal's escape sequences. */
export function withoutSequences(text: string): string {
  return text.replace(SEQUENCE, '').replaceAll('\x07', '');
}

/** Drops escape sequences, also from JSON inside the text. Outside JSON, `\u001b` is source code, and stays. */
export function withoutEscapes(text: string): string {
  if (!/\\u001b/i.test(text) || !(STARTS_AS_JSON.test(text) || HOLDS_JSON.test(text))) return withoutSequences(text);
  const unescaped = text.replace(ESCAPE_IN_JSON, (_, __, backslash) => (backslash ? '\x1b\\' : '\x1b'));
  return withoutSequences(unescaped.replace(BELL_IN_JSON, '\x07'));
}
