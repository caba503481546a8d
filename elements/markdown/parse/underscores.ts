const SPECIAL_NAME = /^__[a-z][a-z_]{0,30}?__(?![\w])/;
const WELL_KNOWN_NAME = /^__(?:init|main|name|str|repr|len|eq|dict|proto|pycache|dirname)__/;

/** Underscores that are no emphasis: those of a name such as `__init__`, of a form's blanks, or of a subscript such as `f(x)_i` or `Σ_{k}`. */
export function matchUnderscores(source: string, before: string): string | undefined {
  if (/^_\{/.test(source) ? /\S$/.test(before) : /^_[a-z\d]\b/i.test(source) && /[)\]}]$/.test(before)) return '_';
  const blanks = /^_+(?:\/_+)+/.exec(source)?.[0];
  if (blanks) return blanks;
  const name = SPECIAL_NAME.exec(source)?.[0];
  if (!name) return undefined;
  const isUsedAsName = /\w[./]$|[a-z\d]\($/i.test(before) || /^(?:\(|\/|\.[a-z])/.test(source.slice(name.length));
  return isUsedAsName || WELL_KNOWN_NAME.test(source) ? name : undefined;
}
