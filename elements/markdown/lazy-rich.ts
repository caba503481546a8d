import { isServer } from 'lit';
import { lazy } from '../shared/lazy/lazy.js';

export const lazyRich = lazy(() => import('./rich.js'), 'richSyntax');

let isPrefetching = false;

/** Fetches the chunk once the page is idle, so that it is there before a reply needs it. */
export function prefetchRich(): void {
  if (isPrefetching) return;
  isPrefetching = true;
  const load = () => void lazyRich.load();
  if ('requestIdleCallback' in globalThis) requestIdleCallback(load, { timeout: 200 });
  else setTimeout(load, 200);
}

// A server cannot wait in the middle of a page. The entries that lack a `server.ts` start the load at once.
if (isServer) void lazyRich.load();
