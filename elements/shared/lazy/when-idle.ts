import type { Lazy } from './lazy.js';

/** Fetches a module once the page is idle, so that it is there if the network goes or a redeploy removes its chunk. */
export function loadWhenIdle(module: Lazy<unknown>): void {
  if (module.value) return;
  const load = () => void module.load();
  if ('requestIdleCallback' in globalThis) requestIdleCallback(load, { timeout: 1000 });
  else setTimeout(load, 200);
}
