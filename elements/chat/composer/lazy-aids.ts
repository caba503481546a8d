import { lazy } from '../../shared/lazy/lazy.js';
import { loadWhenIdle } from '../../shared/lazy/when-idle.js';
import type { WritingAids } from '../aids/aids.js';
import type { AidContext } from '../aids/context.js';

export const lazyAids = lazy(() => import('../aids/aids.js'), 'WritingAids');

/** Fetches the writing aids when the page is idle, and makes a composer's own once they are there. */
export function loadAids(context: AidContext, onLoad: (aids: WritingAids) => void): void {
  function create(): void {
    if (!lazyAids.value) return;
    stopWaiting();
    onLoad(new lazyAids.value.WritingAids(context));
  }
  const stopWaiting = lazyAids.subscribe(create);
  loadWhenIdle(lazyAids);
  create();
}
