import type { Threads } from '../../../runtime/threads/model.js';
import { parseRoute } from './route.js';

/**
 * Keeps the open thread and the page's address in step, so that links, reloads and Back work. `route` says where the ID
 * goes: in a parameter (`?chat`), in the hash (`#/chat/`) or in the path (`/chat/`). Returns the function that stops it.
 */
export function followAddress(threads: Threads, route = '?chat'): () => void {
  const here = () => new URL(location.href);
  const place = parseRoute(route, here());
  /** Unlike the open thread's ID, this stays the same when a server names the thread. */
  const openKey = () => threads.getSnapshot().open.store.getSnapshot().identity.threadId;
  /** The open thread that the address was last read or written for. */
  let shownKey = openKey();
  let isReading = false;
  /** Until the reader goes somewhere, a change is the set reopening the last thread, which Back must not undo. */
  let isStarting = threads.getSnapshot().open.loading;

  /** A thread that has not begun stays out of the address, since a link to it would lead nowhere. */
  function idForAddress(): string | undefined {
    const { id, summary, loading, error } = threads.getSnapshot().open;
    if (summary) return id;
    return (loading && !isStarting) || error || (loading && id === place.read(here())) ? id : undefined;
  }

  function readAddress(): void {
    if (!place.covers(here())) return;
    const id = place.read(here());
    if (id === idForAddress()) return;
    isReading = true;
    isStarting = false;
    // The chat itself shows why a thread did not open.
    if (id) threads.open(id).catch(() => {});
    else threads.newThread();
    isReading = false;
    shownKey = openKey();
  }

  function writeAddress(): void {
    if (isReading) return;
    const { open } = threads.getSnapshot();
    const id = idForAddress();
    const isStep = openKey() !== shownKey && !isStarting;
    shownKey = openKey();
    isStarting &&= open.loading;
    if (!place.covers(here()) || id === place.read(here())) return;
    // The state is a router's, if there is one.
    history[isStep ? 'pushState' : 'replaceState'](history.state, '', place.write(here(), id));
  }

  if (place.read(here())) readAddress();
  else writeAddress();
  const unsubscribe = threads.subscribe(writeAddress);
  addEventListener('popstate', readAddress);
  return () => {
    unsubscribe();
    removeEventListener('popstate', readAddress);
  };
}
