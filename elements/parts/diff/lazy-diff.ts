import { lazy } from '../../shared/lazy/lazy.js';

export const lazyDiff = lazy(() => import('./define.js'), 'GhostDiff');
