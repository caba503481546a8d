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
