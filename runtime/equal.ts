/** Compares own enumerable properties by reference. A missing property equals an undefined one. */
export function shallowEqual(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (!isRecord(a) || !isRecord(b)) return false;
  for (const key in a) if (!Object.is(a[key], b[key])) return false;
  for (const key in b) if (a[key] === undefined && b[key] !== undefined) return false;
  return true;
}

/** Returns `previous` when it equals `next`, so that unchanged data keeps its reference. */
export function reuse<T>(previous: T | undefined, next: T): T {
  return shallowEqual(previous, next) ? (previous as T) : next;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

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
  if (Array.isArray(a)) {
    // From the end, which is where a stream changes a list.
    const differs = (item: unknown, index: number) => !deepEqual(item, b[index], depth + 1);
    return a.length === b.length && a.findLastIndex(differs) < 0;
  }
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => key in b && deepEqual(a[key], b[key], depth + 1));
}
