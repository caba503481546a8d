import type { TriggerItem } from './triggers.js';

/** Leaves out case, width and accents. */
function fold(text: string): string {
  const lower = text.toLowerCase();
  return /^[ -~\n]*$/.test(lower) ? lower : lower.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
}

/** Each list is folded once, and not for each key. Only its length tells of a change in place. */
const foldedLists = new WeakMap<readonly TriggerItem[], readonly string[]>();

export function isItem(item: TriggerItem): boolean {
  return typeof item?.id === 'string' && typeof item.label === 'string' && typeof (item.text ?? '') === 'string';
}

function foldedOf(items: readonly TriggerItem[]): readonly string[] {
  const known = foldedLists.get(items);
  if (known?.length === items.length) return known;
  const folded = items.map((item) => (isItem(item) ? fold(`${item.label}\n${item.description ?? ''}`) : ''));
  foldedLists.set(items, folded);
  return folded;
}

/** Makes the next search read a list again. */
export function forgetList(items: readonly TriggerItem[]): void {
  foldedLists.delete(items);
}

/** The items that hold the query: first where the label starts with it, then a word of the label, then anywhere. */
export function matching(items: readonly TriggerItem[], query: string): TriggerItem[] {
  const wanted = fold(query);
  const ranks: TriggerItem[][] = [[], [], [], []];
  foldedOf(items).forEach((folded, index) => {
    const at = folded ? folded.indexOf(wanted) : -1;
    if (at < 0) return;
    const rank = !at ? 0 : at > folded.indexOf('\n') ? 3 : ' /-_.'.includes(folded[at - 1]!) ? 1 : 2;
    ranks[rank]!.push(items[index]!);
  });
  return ranks[0]!.concat(...ranks.slice(1));
}
