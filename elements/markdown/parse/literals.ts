// Text that looks like inline syntax and is meant as written.

const OPERAND_END = /[a-z\d\u0370-\u03ff)\]%°²³]$/i;
const OPERAND_START = /^[a-z\d\u0370-\u03ff([]/i;

/** A name that a star can be part of, such as `A*`, `RRT*` or `Δ*`. */
export const STARRED_NAME = /(?<![a-zA-Z])(?:[A-Z]{1,3}|[a-z\u0370-\u03ff])$/;

/**
 * What a run of asterisks is when it cannot open emphasis. A `suffix`, as in `A*` or `a*b`, may still close one.
 * A `literal`, as in `2*3`, `COUNT(*)` or a path with a wildcard, does neither.
 */
export function roleOfStars(text: string, position: number, length: number): 'suffix' | 'literal' | undefined {
  const before = text.slice(Math.max(0, position - 4), position);
  const after = text.slice(position + length, position + length + 3);
  const around = before.slice(-1) + after.slice(0, 1);
  if (/^(?:\/[/.]|\\[\\.])$/.test(around) && length <= 2) return 'literal';
  if (length === 1 && /^(?:\(\)|\[\]|''|""|\.\.)$/.test(around) && !/\w[.'"]$/.test(before)) return 'literal';
  // The end of a comment, and a wildcard in a list such as `*.png;*.jpg`.
  if (/^(?:\s[/),](?!\w)|[;,"]\.[a-z])/.test(before.slice(-1) + after)) return 'literal';
  // Numbers with CJK units, as in `3米*4米`.
  if (length === 1 && /\d[\u2e80-\ud7af]+$/.test(before) && /^\d/.test(after)) return 'literal';
  // A wildcard after a dot, as in `t.*, u.*`.
  if (length === 1 && /[^.]\.$/.test(before) && /^[,;)|a-z]/.test(after)) return 'suffix';
  if (!OPERAND_END.test(before)) return undefined;
  if (length === 1) {
    if (/^-?\.?\d|^\(/.test(after)) return 'literal';
    // A longer word before CJK text ends no name: emphasis may start there, since no space would.
    return /[a-z]{4}$/i.test(before) && /^[\u2e80-\uffef]/.test(after) ? undefined : 'suffix';
  }
  // A power, as in `x**2` or `a**b`.
  const isPower = length === 2 && OPERAND_START.test(after) && (/^[\d(]/.test(after) || !/^[a-z]{2}/i.test(after));
  return isPower && !/[a-z]{4}$/i.test(before) ? 'suffix' : undefined;
}

const CJK_LETTER = String.raw`\u1100-\u11ff\u2e80-\u2fff\u3040-\ud7af\uf900-\ufaff`;
const NEVER_IN_ADDRESS = String.raw`\s<\`“”…—\u3000-\u303f\uff00-\uffef`;
/** No space follows an address in CJK text. Such letters belong to it only as the title of a wiki's page or as a query's value. */
const BARE_ADDRESS = new RegExp(
  String.raw`^(?:(?<=/wiki/|=)[${CJK_LETTER}]+|[^${NEVER_IN_ADDRESS}${CJK_LETTER}]){1,2048}`,
);

/** The most that can belong to the address at the start of `source`. */
export const matchBareAddress = (source: string) => BARE_ADDRESS.exec(source)![0];
