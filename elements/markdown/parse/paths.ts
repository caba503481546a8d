const PATH_NAME = String.raw`[\p{L}\d_.$~?#@%+{}()!&'-]`;
/** A folder's name may hold a few spaces, and the last name none. */
const PATH = new RegExp(String.raw`^\\(?:${PATH_NAME}+(?: ${PATH_NAME}+){0,2}\\(?![\\*]{2}\\))*${PATH_NAME}*`, 'u');
/** A drive, a variable, a registry hive, or one of `.`, `..` and `~`. */
const PATH_ROOT = /(?:\b[a-z]:|%\w+%|\$env:\w+|\bHK[A-Z_]+:?|(?<![^\s("'*=])(?:\.\.?|~))$/i;

/** The rest of a Windows path from one of its backslashes, which escape nothing there. */
export function matchWindowsPath(source: string, before: string): string | undefined {
  const start = source.slice(0, 260);
  if (start[1] === '\\') {
    // `\\server\share` is a path as written. In `C:\\Users` the model has escaped each backslash.
    const share = /[\w:\\]$/.test(before) ? undefined : PATH.exec(start.slice(1))?.[0];
    return share && /^\\[\w.?$-]+\\[^\\]/.test(share) ? `\\${share}` : undefined;
  }
  const path = PATH.exec(start)![0];
  // Without a root, a backslash before a letter tells a path from escapes such as those in `a\_b\_c`.
  return PATH_ROOT.test(before) || (/\w$/.test(before) && /^\S*\\[\p{L}\d]/u.test(path)) ? path : undefined;
}
