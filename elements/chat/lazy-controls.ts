import { lazy } from '../shared/lazy/lazy.js';

/**
 * What a thread needs only after its first paint: Edit, Retry, the version arrows, the notice of a failed run, announcements
 * and the reader's scrolling keys. It is fetched when the page is idle, or with the first message.
 */
export const lazyControls = lazy(() => import('./controls.js'), 'TurnController');
