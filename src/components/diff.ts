// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostDiff } from '../../elements/parts/diff/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type DiffProps = GhostProps<'ghost-diff'>;
export const Diff: GhostComponent<'ghost-diff'> = wrap('ghost-diff', GhostDiff);
