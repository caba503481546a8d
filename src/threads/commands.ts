// The commands of a set that change a thread's record, whether or not the thread has a runtime.

import { refuse } from '../../runtime/error.js';
import type { MessageRating } from '../../runtime/threads/model.js';
import type { StoredThread } from '../../runtime/threads/storage.js';
import type { Listing } from './directory.js';
import { missingError } from './errors.js';
import type { LiveThread } from './live-threads.js';
import { updateRecord, type Place } from './storage/place.js';
import { entryOf } from './storage/search.js';
import type { createList } from './list.js';

export interface CommandsHost {
  readonly place: Place;
  readonly listing?: Listing;
  readonly list: ReturnType<typeof createList>;
  readonly find: (id: string) => LiveThread | undefined;
  readonly changed: () => void;
}

export function createRecordCommands({ place, listing, list, find, changed }: CommandsHost) {
  async function update(id: string, change: (stored: Partial<StoredThread>) => Partial<StoredThread> | undefined) {
    const session = find(id)?.session;
    // A thread that has only just begun may not have its record yet.
    await session?.save();
    const listed = listing && (list.get(id) ?? (await listing.get(id)));
    let updated: Partial<StoredThread> | undefined;
    await updateRecord(
      place,
      id,
      (stored) => {
        const known = stored ?? (listed && entryOf(listed));
        if (!known && session?.saveError()) throw Object.assign(new Error(), session.saveError());
        if (!known) throw missingError(id);
        const changes = change(known);
        updated = { ...known, ...changes };
        return changes && (stored ? changes : updated);
      },
      session?.record(),
    );
    const entry = entryOf(updated as StoredThread);
    list.put(listed ? { ...(list.get(id) ?? listed), pinned: entry.pinned } : entry);
    place.tabs.tell({ type: 'changed', id, listed: true });
    await find(id)?.session.refresh();
    changed();
  }

  /** With `replaces`, the title changes only if it still is that one. */
  async function rename(id: string, given: string, replaces?: string): Promise<void> {
    const title = typeof given === 'string' ? given.trim() : '';
    if (!title) refuse('invalid', 'Give the thread a title that is not empty.');
    if (!listing) return update(id, (stored) => ((replaces ?? stored.title) === stored.title ? { title } : undefined));
    await listing.rename(id, title);
    const [live, entry] = [find(id), list.get(id)];
    if (live?.listed) live.listed = { ...live.listed, title };
    if (entry) list.put({ ...entry, title });
    place.tabs.tell({ type: 'changed', id, listed: true });
    changed();
  }

  async function rate(id: string, messageId: string, rating: MessageRating | undefined): Promise<void> {
    const { value, comment } = rating ?? {};
    if (rating && ((value !== 'up' && value !== 'down') || typeof (comment ?? '') !== 'string'))
      refuse('invalid', 'Give a rating the value up or down, and a comment that is text.');
    await update(id, (stored) => {
      const ratings = new Map(stored.ratings);
      if (value) ratings.set(messageId, { value, ...(comment && { comment }) });
      else ratings.delete(messageId);
      return { ratings: [...ratings] };
    });
  }

  return { rename, rate, pin: (id: string, pinned: boolean) => update(id, () => ({ pinned: !!pinned })) };
}
