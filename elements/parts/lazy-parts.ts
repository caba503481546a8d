import { lazyRich } from '../markdown/lazy-rich.js';
import { lazy } from '../shared/lazy/lazy.js';

/**
 * The code that draws every part but text. It is one chunk, so a part never waits for two requests in a row.
 * Markdown's chunk is fetched beside it, so that a server's markup is replaced only when all of it can be drawn.
 */
export const lazyParts = lazy(async () => {
  const [templates] = await Promise.all([import('./templates.js'), lazyRich.load()]);
  return templates;
}, 'renderBlock');

/** Fetches the chunk once the page is idle. A request for the reader can then be shown even if a redeploy removes the chunk. */
export function prefetchParts(): void {
  if (lazyParts.value) return;
  const load = () => void lazyParts.load();
  if ('requestIdleCallback' in globalThis) requestIdleCallback(load, { timeout: 1000 });
  else setTimeout(load, 200);
}
