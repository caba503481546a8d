export interface ItemName {
  /** The item's `type`. */
  readonly type: string;
  readonly index?: number;
  readonly ids: readonly unknown[];
}

/**
 * Numbers a response's items in the order in which they appear. An item is known by its type and its `output_index`, because
 * some proxies give each event another ID, and some servers give two items one index. Without an index, its IDs name it.
 */
export function createPositions() {
  const types: string[] = [];
  const byKey = new Map<string, number>();

  function keysOf({ type, index, ids }: ItemName): string[] {
    const names = index === undefined ? ids.filter(Boolean) : [index];
    return (names.length ? names : [0]).map((name) => `${type} ${String(name)}`);
  }

  const add = (type: string) => types.push(type) - 1;

  return {
    add,
    /** `isFree` can turn down the position that the name had so far, which makes this a new item. */
    of(name: ItemName, isFree: (position: number) => boolean = () => true): number {
      const keys = keysOf(name);
      const known = keys.map((key) => byKey.get(key)).find((position) => position !== undefined);
      const position = known !== undefined && isFree(known) ? known : add(name.type);
      for (const key of keys) byKey.set(key, position);
      return position;
    },
    /** The positions so far, by the type of their item. */
    byType(): Map<string, number[]> {
      const groups = new Map(types.map((type): [string, number[]] => [type, []]));
      types.forEach((type, position) => groups.get(type)!.push(position));
      return groups;
    },
  };
}
