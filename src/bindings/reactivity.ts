/** What a binding needs from its framework. */
export interface Reactivity {
  /** Caches `derive` until something that it read changes. A read straight after a write sees that write. */
  readonly computed: <Value>(derive: () => Value) => () => Value;
  /** Whether the framework notices changes made inside this object. */
  readonly isReactive: (value: object) => boolean;
  /** Calls `changed` after `read` has a new value, for as long as the calling component lives, and then `ended`. */
  readonly watch: (read: () => unknown, changed: () => void, ended: () => void) => void;
}

export type MaybeGetter<Value> = Value | (() => Value);

export function resolve<Value extends object>(value: MaybeGetter<Value>): Value {
  return typeof value === 'function' ? value() : value;
}
