import { shareList } from '../../runtime/adapter/share.js';
import { isPlain } from '../../runtime/equal.js';
import { reuse } from '../../runtime/equal.js';

/** The depth at which payloads begin, such as a tool's output. Above it are a message, its list of parts and a part. */
export const PAYLOAD_DEPTH = 3;
const MAX_DEPTH = 64;

export interface CopyOptions {
  /** May supply the copy of a payload, which is then not walked. */
  readonly payload?: (value: object) => unknown;
  readonly depth?: number;
}

/**
 * Copies plain data, so that a later change in place cannot reach the copy. Whatever equals its place in `previous`
 * keeps that reference. Instances of classes, cycles and what lies too deep are passed on as they are.
 */
export function copyOf<Value>(source: Value, previous?: unknown, options: CopyOptions = {}): Value {
  let seen: Map<object, unknown> | undefined;

  function visit(value: unknown, old: unknown, depth: number): unknown {
    if (!isPlain(value) || depth > MAX_DEPTH) return value;
    if (depth < PAYLOAD_DEPTH) return copyFields(value, old, depth);
    const known = options.payload?.(value) ?? seen?.get(value);
    if (known) return known;
    (seen ??= new Map()).set(value, value);
    const copy = copyFields(value, old, depth);
    seen.set(value, copy);
    return copy;
  }

  // The fields are copied in plain loops, because spreading a proxy runs a second trap for each key, which slows the opening of a thread.
  function copyFields(value: Record<string, unknown>, old: unknown, depth: number): unknown {
    const isList = Array.isArray(value);
    const before = isPlain(old) && Array.isArray(old) === isList ? old : undefined;
    if (isList) {
      const copy: unknown[] = [];
      for (let index = 0, { length } = value; index < length; index++)
        copy.push(visit(value[index], before?.[index], depth + 1));
      return shareList(before as unknown[] | undefined, copy);
    }
    const keys = depth < PAYLOAD_DEPTH ? Object.getOwnPropertyNames(value) : Object.keys(value);
    const copy: Record<string, unknown> = {};
    for (const key of keys) {
      const field = visit(value[key], before?.[key], depth + 1);
      // An assignment to `__proto__` would lose the field, and an approval must show every argument.
      if (key === '__proto__')
        Object.defineProperty(copy, key, { value: field, enumerable: true, writable: true, configurable: true });
      else copy[key] = field;
    }
    return reuse(before, copy);
  }

  return visit(source, previous, options.depth ?? 0) as Value;
}
