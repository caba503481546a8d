import type { SavedThread } from '../../../runtime/conversation/saved.js';
import type { ThreadRef } from '../../threads/remembered.js';

/** Where a tag's threads are. Two places share none. */
export interface TagPlace {
  readonly src?: string;
  /** Which part of the server they belong to, if the server has several. */
  readonly scope?: string;
  readonly persist?: string;
  /** The address of the storage, or whether the tag has one of the application's own. */
  readonly storage: string | boolean;
}

/** A thread that a connection tag has shown. */
export interface VisitedThread extends TagPlace {
  /** The ID that the views know it by. It stays when the server names the thread. */
  readonly key: string;
  /** The ID that the backend knows it by, once there is one. */
  id?: string;
  /** Why it was last opened. */
  origin: ThreadRef['origin'];
  /** For a thread that lives in the page, until a set stores it: how its last runtime left it. */
  saved?: SavedThread<unknown>;
}

export const placeKeyOf = ({ src, scope, persist, storage }: TagPlace) =>
  JSON.stringify([src, scope, persist, storage]);

export const isSamePlace = (a: TagPlace, b: TagPlace) => placeKeyOf(a) === placeKeyOf(b);

export const refOf = ({ id, key, origin }: VisitedThread): ThreadRef => ({ id: id ?? key, key, isNew: !id, origin });

/** Remembers each thread, so that a return to one finds its messages, its decisions and its draft. */
export class Visits {
  private readonly threads: VisitedThread[] = [];

  /** The IDs of the threads that were left in this place before there was a set to take them. */
  unstoredIn(place: TagPlace): string[] {
    return this.threads.flatMap((thread) => (thread.saved && isSamePlace(thread, place) ? thread.id! : []));
  }

  enter({ src, scope, persist, storage }: TagPlace, { id, key, isNew, origin }: ThreadRef): VisitedThread {
    const place = { src, scope, persist, storage };
    const known = this.threads.findLast((thread) => (thread.id ?? thread.key) === id && isSamePlace(thread, place));
    if (known) return Object.assign(known, { origin });
    const thread = { ...place, id: isNew ? undefined : id, key, origin };
    this.threads.push(thread);
    return thread;
  }
}
