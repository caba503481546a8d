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
