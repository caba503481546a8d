/** Case, accents, vowel marks and character width make no difference to a search. */
function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toUpperCase()
    .replace(/[\u0300-\u036f\u0640\u064b-\u065f]/g, '');
}

/** Gives a function that finds the items whose text has every word of a query. Each text is folded once, on the first search. */
export function createSearch<Item>(items: readonly Item[], titleOf: (item: Item) => string) {
  let texts: string[] | undefined;
  return (query: string): readonly Item[] => {
    const words = fold(query).match(/\S+/g);
    if (!words) return items;
    texts ??= items.map((item) => fold(titleOf(item)));
    return items.filter((_, index) => words.every((word) => texts![index]!.includes(word)));
  };
}
