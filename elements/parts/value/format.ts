import { messageOf } from '../../../runtime/adapter/failure.js';
import { isRecord } from '../../../runtime/equal.js';

/** How many characters of a value show at first, and by what factor "Show more" raises that. */
export const FIRST_LIMIT = 20_000;
export const LIMIT_GROWTH = 5;

/** Cleaning shortens a string, so this many times more of it is read than can be shown. */
const READ_AHEAD = 10;

/** Changes each string and each key before it is shown. */
type Clean = (text: string) => string;

export interface FormattedValue {
  readonly text: string;
  /** There is more than `text` shows. */
  readonly isTruncated: boolean;
  /** Reading the value threw, and `text` says why. */
  readonly isUnreadable?: boolean;
}

/** What JSON would drop or throw on, as something that it keeps. */
function representable(value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof Error) return String(value);
  const lost =
    typeof value === 'number' ? !Number.isFinite(value) : ['bigint', 'function', 'symbol'].includes(typeof value);
  return lost ? String(value) : value;
}

function formatString(value: string, limit: number, clean?: Clean): FormattedValue {
  const text = clean ? clean(value.slice(0, limit * READ_AHEAD)) : value;
  return { text: text.slice(0, limit), isTruncated: text.length > limit || value.length > limit * READ_AHEAD };
}

/** Keys that would become equal keep their escape codes, so that no entry is lost. */
function withCleanKeys(record: object, clean: Clean): object {
  if (Array.isArray(record) || ArrayBuffer.isView(record)) return record;
  const keys = Object.keys(record);
  if (!keys.some((key) => key.includes('\x1b')) || new Set(keys.map(clean)).size < keys.length) return record;
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [clean(key), value]));
}

function toJson(root: unknown, limit: number, clean?: Clean): FormattedValue {
  const path: { original: unknown; shown: unknown }[] = [];
  // Each level is indented further, so a value that is nested deeper than this could not fit in the limit.
  const maxDepth = Math.sqrt(limit / 2);
  let spent = 0;
  let isTooDeep = false;
  function replace(this: unknown, key: string, original: unknown): unknown {
    // Past the limit nothing more is entered, so a value that shares its branches cannot blow up.
    if (spent > limit) return undefined;
    while (path.length && path.at(-1)!.shown !== this) path.pop();
    const shown = representable(original);
    spent += 1 + path.length + (Array.isArray(this) ? 0 : key.length);
    if (typeof shown === 'string') {
      const { text, isTruncated } = formatString(shown, limit, clean);
      spent += isTruncated ? limit : text.length;
      return text;
    }
    if (!isRecord(shown)) return shown ?? null;
    if (path.some((step) => step.original === original)) return '[circular]';
    isTooDeep ||= path.length >= maxDepth;
    if (path.length >= maxDepth) return '[…]';
    path.push({ original, shown: clean ? withCleanKeys(shown, clean) : shown });
    return path.at(-1)!.shown;
  }
  try {
    const text = JSON.stringify(root, replace, 2);
    return { text: text.slice(0, limit), isTruncated: isTooDeep || spent > limit || text.length > limit };
  } catch (error) {
    return { text: `[${messageOf(error)}]`, isTruncated: false, isUnreadable: true };
  }
}

/** Any value as text of at most `limit` characters. A string is shown as it is, and the rest as JSON. */
export function formatValue(value: unknown, limit: number, clean?: Clean): FormattedValue {
  return typeof value === 'string' && value ? formatString(value, limit, clean) : toJson(value, limit, clean);
}

/** A property that should be a string, as one. Any other value is shown as JSON, so that it is not lost. */
export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : value === undefined || value === null ? '' : toJson(value, 1e7).text;
}
