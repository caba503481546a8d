// Code that a model wrote without backticks, of which Markdown would take characters away.

/** A regular expression is known by a class such as `\d` earlier in the same word. The shrug has an arm like that, too. */
const KEEPS_BACKSLASH = /\\[dws](?![a-z])[^\s$]*$|¯$/;
const STARTS_PATTERN = /^\\[.([]\S{0,30}?\\[dws](?![a-z])/;

/** An escape that belongs to a regular expression, as in `\d+\.\d+`. */
export function matchPatternEscape(source: string, before: string): string | undefined {
  const isKept = KEEPS_BACKSLASH.test(before) || STARTS_PATTERN.test(source);
  return isKept ? /^\\[.*+?|^$()[\]{}/_-]/.exec(source)?.[0] : undefined;
}

/** The bracket of `handlers[name](event)`, which starts no link: it touches a name, and no address follows. */
export function matchIndexedCall(source: string, before: string): string | undefined {
  return /[a-z\d\]]$/i.test(before) && /^\[[\w'".+ -]{1,40}\]\([\w'", ]*\)/.test(source) ? '[' : undefined;
}
