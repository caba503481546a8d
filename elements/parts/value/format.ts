import { messageOf } from '../../../runtime/adapter/failure.js';
import { isRecord } from '../../../runtime/equal.js';

/** How many characters of a value show at first, and by what factor "Show more" raises that. */
export const FIRST_LIMIT = 20_000;
export const LIMIT_GROWTH = 5;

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

function toJson(root: unknown, limit: number): FormattedValue {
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
    spent += 1 + path.length + (Array.isArray(this) ? 0 : key.length) + (typeof shown === 'string' ? shown.length : 0);
    if (typeof shown === 'string') return shown.slice(0, limit);
    if (!isRecord(shown)) return shown ?? null;
    if (path.some((step) => step.original === original)) return '[circular]';
    isTooDeep ||= path.length >= maxDepth;
    if (path.length >= maxDepth) return '[…]';
    path.push({ original, shown });
    return shown;
  }
  try {
    const text = JSON.stringify(root, replace, 2);
    return { text: text.slice(0, limit), isTruncated: isTooDeep || spent > limit || text.length > limit };
  } catch (error) {
    return { text: `[${messageOf(error)}]`, isTruncated: false, isUnreadable: true };
  }
}

/** Any value as text of at most `limit` characters. A string is shown as it is, and the rest as JSON. */
export function formatValue(value: unknown, limit: number): FormattedValue {
  if (typeof value !== 'string' || !value) return toJson(value, limit);
  return { text: value.slice(0, limit), isTruncated: value.length > limit };
}
