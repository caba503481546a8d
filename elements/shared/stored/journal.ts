// A page that is going cannot wait for IndexedDB. It leaves its last changes in `localStorage`, for the next reader to apply.
import type { Place, ViewRecord } from './database.js';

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

/** One damaged item must not hide the others, least of all from a sign-out. */
function changeIn(name: string): Change | undefined {
  try {
    const change = JSON.parse(localStorage.getItem(name)!) as Change;
    return [change.threadId, change.name, ...change.replaces].every((text) => typeof text === 'string')
      ? change
      : undefined;
  } catch {
    return undefined;
  }
}

/** The changes that were left under a key, each with the function that deletes it. */
export function leftChanges(key: string): [change: Change, remove: () => void][] {
  try {
    return Object.keys(localStorage)
      .filter((name) => name.startsWith(PREFIX))
      .flatMap((name) => {
        const change = changeIn(name);
        return change?.key === key ? [[change, () => localStorage.removeItem(name)]] : [];
      });
  } catch {
    return [];
  }
}
