const SPECIAL_NAME = /^__[a-z][a-z_]{0,30}?__(?![\w])/i;
/** Those of Python, JavaScript and C. A name with an underscore inside, such as `__VA_ARGS__`, needs no entry. */
const WELL_KNOWN_NAMES = `init main name str repr len eq ne lt le gt ge hash bool dict all slots file doc class module bases mro
  version future new del call a?enter a?exit a?iter a?next await contains (?:get|set|del)(?:item|attr|attribute)? [ri]?(?:add|sub|mul)
  annotations builtins pycache proto dirname tests mocks FILE LINE DATE TIME FUNCTION func attribute DEV [A-Za-z]+(?:_[A-Za-z]+)+`;
const WELL_KNOWN_NAME = new RegExp(`^__(?:${WELL_KNOWN_NAMES.replace(/\s+/g, '|')})__$`);

/** Underscores that are no emphasis: those of a name such as `__init__`, of a form's blanks, or of a subscript such as `f(x)_i` or `Σ_{k}`. */
export function matchUnderscores(source: string, before: string): string | undefined {
  if (/^_\{/.test(source) ? /\S$/.test(before) : /^_[a-z\d]\b/i.test(source) && /[)\]}]$/.test(before)) return '_';
  const blanks = /^_+(?:\/_+)+/.exec(source)?.[0];
  if (blanks) return blanks;
  const name = SPECIAL_NAME.exec(source)?.[0];
  if (!name) return undefined;
  const isUsedAsName = /\w[./]$|[a-z\d]\($/i.test(before) || /^(?:\(|\/|\.[a-z])/.test(source.slice(name.length));
  return isUsedAsName || WELL_KNOWN_NAME.test(name) ? name : undefined;
}
