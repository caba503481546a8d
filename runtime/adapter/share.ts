import { deepEqual } from '../equal.js';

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
