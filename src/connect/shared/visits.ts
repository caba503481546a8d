import type { SavedThread } from '../../../runtime/conversation/saved.js';
import { createId } from '../../../runtime/id.js';

/** A thread that a connection tag has shown. */
export interface VisitedThread {
  readonly src?: string;
  /** The ID that the views know it by. It stays when the server names the thread. */
  readonly key: string;
  /** The ID that the backend knows it by, once there is one. */
  id?: string;
  /** For a thread that lives in the page: how its last runtime left it. */
  saved?: SavedThread<unknown>;
}

/** Remembers each thread, so that a return to one finds its messages, its decisions and its draft. */
export class Visits {
  private readonly threads: VisitedThread[] = [];

  find(src: string | undefined, id: string): VisitedThread | undefined {
    return this.threads.findLast((thread) => thread.src === src && thread.id === id);
  }

  add(src: string | undefined, id: string | undefined, key = id ?? createId()): VisitedThread {
    const thread = { src, id, key };
    this.threads.push(thread);
    return thread;
  }
}
