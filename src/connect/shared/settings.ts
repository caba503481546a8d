import { isRecord } from '../../../runtime/equal.js';

type Callback = (...args: unknown[]) => unknown;

function isPlain(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && Object.getPrototypeOf(value) === Object.prototype;
}

/** Deeper than this, settings are compared by reference, so that a cyclic value cannot loop. */
const COMPARED_DEPTH = 16;

/** Compares by content. Any two functions count as equal, because a client always calls the latest one. */
export function sameSettings(a: unknown, b: unknown, depth = COMPARED_DEPTH): boolean {
  if (Object.is(a, b) || (typeof a === 'function' && typeof b === 'function')) return true;
  if (!depth) return false;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => sameSettings(item, b[index], depth - 1));
  return (
    isPlain(a) && isPlain(b) && Object.keys({ ...a, ...b }).every((key) => sameSettings(a[key], b[key], depth - 1))
  );
}

/** A copy of the settings whose callbacks, also those one level down, forward to the latest ones. */
export function withLatestCallbacks<Settings extends object>(read: () => Settings, isTop = true): Settings {
  const entries = Object.entries(read()).map(([key, first]: [string, unknown]) => {
    const latest = () => (read() as Record<string, unknown>)[key] ?? first;
    // A method keeps its object, while `fetch` refuses to be called on one.
    const forward = (...args: unknown[]) => (latest() as Callback).apply(isTop ? undefined : read(), args);
    if (typeof first === 'function') return [key, forward];
    return [key, isTop && isPlain(first) ? withLatestCallbacks(latest as () => object, false) : first];
  });
  return Object.fromEntries(entries) as Settings;
}

/** Leaves out what is not set, so that an absent attribute does not hide an option. */
export function defined<Values extends object>(values: Values): Partial<Values> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value != null)) as Partial<Values>;
}
