// A page that is going cannot wait for IndexedDB. It leaves its last changes in `localStorage`, for the next reader to apply.
import type { Place, ViewRecord } from './database.js';
import { EARLY_DRAFT, type EarlyDraft } from './early-draft.js';

/** Puts `record`, or nothing, in place of the records that `replaces` names. */
export interface Change extends Place {
  readonly record?: ViewRecord;
  readonly replaces: readonly string[];
  /** The replaced value was sent, so no other tab may keep it. */
  readonly wasSent?: boolean;
}

const PREFIX = 'ghost-ui:unsaved:';

/** Returns `false` if storage is blocked or full. */
export function leaveChange(id: string, change: Change): boolean {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(change));
    return true;
  } catch {
    return false;
  }
}

const areStrings = (...values: unknown[]) => values.every((value) => typeof value === 'string');

/** One damaged item must not hide the others, least of all from a sign-out. */
function itemNamed<Item>(name: string, isWanted: (item: Item) => boolean): Item | undefined {
  try {
    const item = JSON.parse(localStorage.getItem(name)!) as Item;
    return isWanted(item) ? item : undefined;
  } catch {
    return undefined;
  }
}

/** The wanted items whose names have this prefix, each with the function that deletes it. */
function leftItems<Item>(prefix: string, isWanted: (item: Item) => boolean): [item: Item, remove: () => void][] {
  try {
    return Object.keys(localStorage)
      .filter((name) => name.startsWith(prefix))
      .flatMap((name) => {
        const item = itemNamed(name, isWanted);
        return item ? [[item, () => localStorage.removeItem(name)]] : [];
      });
  } catch {
    return [];
  }
}

/** The changes that were left under a key. */
export function leftChanges(key: string) {
  return leftItems<Change>(
    PREFIX,
    (change) => change.key === key && areStrings(change.threadId, change.name, ...change.replaces),
  );
}

/** Reads and deletes the early drafts that were left under a key. */
export function takeEarlyDrafts(key: string): EarlyDraft[] {
  return leftItems<EarlyDraft>(EARLY_DRAFT, (draft) => draft.key === key && areStrings(draft.text)).map(
    ([draft, remove]) => {
      remove();
      return draft;
    },
  );
}
