import { messageOf } from '../../../runtime/adapter/failure.js';
import { isRecord } from '../../../runtime/equal.js';

const MAX_DEPTH = 64;

export interface FormattedValue {
  readonly text: string;
  /** There is more than `text` shows. */
  readonly isTruncated: boolean;
}

/** What JSON would drop or throw on, as something that it keeps. */
function representable(value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof Error) return String(value);
  const lost =
    typeof value === 'number' ? !Number.isFinite(value) : ['bigint', 'function', 'symbol'].includes(typeof value);
  return lost ? String(value) : value;
}

function toJson(root: unknown, limit: number): string {
  const path: { original: unknown; shown: unknown }[] = [];
  let spent = 0;
  function replace(this: unknown, key: string, original: unknown): unknown {
    // Past the limit nothing more is entered, so a value that shares its branches cannot blow up.
    if (spent > limit) return undefined;
    while (path.length && path.at(-1)!.shown !== this) path.pop();
    const shown = representable(original);
    spent += 1 + (Array.isArray(this) ? 0 : key.length) + (typeof shown === 'string' ? shown.length : 0);
    if (typeof shown === 'string') return shown.slice(0, limit);
    if (!isRecord(shown)) return shown ?? null;
    if (path.some((step) => step.original === original)) return '[circular]';
    if (path.length >= MAX_DEPTH) return '[…]';
    path.push({ original, shown });
    return shown;
  }
  try {
    return JSON.stringify(root, replace, 2);
  } catch (error) {
    return `[${messageOf(error)}]`;
  }
}

/** Any value as text of at most `limit` characters. A string is shown as it is, and the rest as JSON. */
export function formatValue(value: unknown, limit: number): FormattedValue {
  const text = typeof value === 'string' && value ? value : toJson(value, limit);
  return { text: text.slice(0, limit), isTruncated: text.length > limit };
}
