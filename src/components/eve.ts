// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostEve } from '../connect/eve.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type EveProps = GhostProps<'ghost-eve'>;
export const Eve: GhostComponent<'ghost-eve'> = wrap('ghost-eve', GhostEve);
