import { isServer } from 'lit';
import { lazy } from '../shared/lazy/lazy.js';

export const lazyRich = lazy(() => import('./rich.js'), 'richSyntax');

// A server cannot wait in the middle of a page. The entries that lack a `server.ts` start the load at once.
if (isServer) void lazyRich.load();
