import { lazy } from '../../shared/lazy/lazy.js';

export const lazyPlan = lazy(() => import('./define.js'), 'GhostPlan');
