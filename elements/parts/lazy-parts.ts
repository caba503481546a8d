import { lazy } from '../shared/lazy/lazy.js';

/** The code that draws every part but text. It is one chunk, so a part never waits for two requests in a row. */
export const lazyParts = lazy(() => import('./templates.js'), 'renderBlock');

/** Fetches the chunk once the page is idle. A request for the reader can then be shown even if a redeploy removes the chunk. */
export function prefetchParts(): void {
  if (lazyParts.value) return;
  const load = () => void lazyParts.load();
  if ('requestIdleCallback' in globalThis) requestIdleCallback(load, { timeout: 1000 });
  else setTimeout(load, 200);
}
