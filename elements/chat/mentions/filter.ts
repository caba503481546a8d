import type { TriggerItem } from './triggers.js';

/** Leaves out case, width and accents. */
function fold(text: string): string {
  const lower = text.toLowerCase();
  return /^[ -~\n]*$/.test(lower) ? lower : lower.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
}

/** Each item is folded once, and each list is gathered once while its menu is open. */
const foldedItems = new WeakMap<
  TriggerItem,
  Pick<TriggerItem, 'label' | 'description'> & { readonly folded: string }
>();
const foldedLists = new WeakMap<readonly TriggerItem[], readonly string[]>();

export function isItem(item: TriggerItem): boolean {
  return typeof item?.id === 'string' && typeof item.label === 'string' && typeof (item.text ?? '') === 'string';
}

function foldedItem(item: TriggerItem): string {
  if (!isItem(item)) return '';
  const { label, description } = item;
  const known = foldedItems.get(item);
  if (known?.label === label && known.description === description) return known.folded;
  const folded = fold(`${label}\n${description ?? ''}`);
  foldedItems.set(item, { label, description, folded });
  return folded;
}

function foldedOf(items: readonly TriggerItem[]): readonly string[] {
  const known = foldedLists.get(items);
  if (known?.length === items.length) return known;
  const folded = items.map(foldedItem);
  foldedLists.set(items, folded);
  return folded;
}

/** Makes the next query read the list afresh, since the host may have changed it in place. */
export function forgetList(items: readonly TriggerItem[]): void {
  foldedLists.delete(items);
}

/** The items that hold the query: first where the label starts with it, then a word of the label, then anywhere. */
export function matching(items: readonly TriggerItem[], query: string): TriggerItem[] {
  if (!query) return items.filter(isItem);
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
