import { isRecord } from '../equal.js';

/** Below this depth values count as different, which also ends the walk through a cycle. */
const MAX_DEPTH = 32;

export function isPlain(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype);
}

/** Compares plain data by content. */
export function deepEqual(a: unknown, b: unknown, depth = 0): boolean {
  if (Object.is(a, b)) return true;
  if (a instanceof Date && b instanceof Date) return Object.is(a.getTime(), b.getTime());
  if (depth > MAX_DEPTH || !isPlain(a) || !isPlain(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => key in b && deepEqual(a[key], b[key], depth + 1));
}

/** Returns `previous` if both lists hold the same references. */
export function shareList<T>(previous: readonly T[] | undefined, next: readonly T[]): readonly T[] {
  if (previous?.length !== next.length) return next;
  // From the end, which is where a stream changes a list.
  return next.findLastIndex((item, index) => item !== previous[index]) < 0 ? previous : next;
}

/** Keeps the reference of each item, and of the list, whose content is unchanged. */
export function shareItems<T>(previous: readonly T[] | undefined, next: readonly T[]): readonly T[] {
  if (!previous) return next;
  // An insertion or a removal moves the items after it, which then line up from the end.
  const shift = previous.length - next.length;
  const shared = next.map((item, index) => {
    if (deepEqual(previous[index], item)) return previous[index]!;
    return shift && deepEqual(previous[index + shift], item) ? previous[index + shift]! : item;
  });
  return shareList(previous, shared);
}
