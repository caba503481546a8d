/** How many items two lists share at their start. */
export function sharedLength<Item>(a: readonly Item[], b: readonly Item[]): number {
  const end = Math.min(a.length, b.length);
  let length = 0;
  while (length < end && a[length] === b[length]) length++;
  return length;
}
