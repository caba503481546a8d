import { lazy } from '../shared/lazy/lazy.js';

/** Edit, Retry, the version arrows and the notice of a failed run. A thread fetches them when the page is idle. */
export const lazyControls = lazy(() => import('./controls.js'), 'TurnController');
