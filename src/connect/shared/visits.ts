import type { SavedThread } from '../../../runtime/conversation/saved.js';
import { createId } from '../../../runtime/id.js';

/** A thread that a connection tag has shown. */
export interface VisitedThread {
  readonly src?: string;
  /** Which part of the server it belongs to, if the server has several. */
  readonly scope?: string;
  /** The ID that the views know it by. It stays when the server names the thread. */
  readonly key: string;
  /** The ID that the backend knows it by, once there is one. */
  id?: string;
  /** For a thread that lives in the page: how its last runtime left it. */
  saved?: SavedThread<unknown>;
}

type Place = Pick<VisitedThread, 'src' | 'scope'>;

export const isSamePlace = (a: Place, b: Place) => a.src === b.src && a.scope === b.scope;

/** Remembers each thread, so that a return to one finds its messages, its decisions and its draft. */
export class Visits {
  private readonly threads: VisitedThread[] = [];

  find(place: Place, id: string): VisitedThread | undefined {
    return this.threads.findLast((thread) => isSamePlace(thread, place) && thread.id === id);
  }

  add(place: Place, id: string | undefined, key = id ?? createId()): VisitedThread {
    const thread = { ...place, id, key };
    this.threads.push(thread);
    return thread;
  }
}
