import { isServer } from 'lit';
import type { Lazy } from './lazy.js';

const scheduled = new Set<Lazy<unknown>>();

/** Fetches a module once the page is idle, so that it is there if the network goes or a redeploy removes its chunk. */
export function loadWhenIdle(module: Lazy<unknown>): void {
  if (isServer || scheduled.has(module)) return;
  scheduled.add(module);
  const load = () => void module.load();
  if ('requestIdleCallback' in globalThis) requestIdleCallback(load, { timeout: 200 });
  else setTimeout(load, 200);
}
