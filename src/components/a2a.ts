// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostA2a } from '../connect/a2a.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type A2aProps = GhostProps<'ghost-a2a'>;
export const A2a: GhostComponent<'ghost-a2a'> = wrap('ghost-a2a', GhostA2a);
