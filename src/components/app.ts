// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostApp } from '../../elements/workspace/app/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type AppProps = GhostProps<'ghost-app'>;
export const App: GhostComponent<'ghost-app'> = wrap('ghost-app', GhostApp);
