import { lazy } from '../../shared/lazy/lazy.js';

/** The editor, the confirmations and the version arrows. A thread fetches them when the page is idle. */
export const lazyControls = lazy(() => import('./controls/index.js'), 'renderEditor');
