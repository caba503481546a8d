// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostUsage } from '../../elements/parts/usage/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type UsageProps = GhostProps<'ghost-usage'>;
export const Usage: GhostComponent<'ghost-usage'> = wrap('ghost-usage', GhostUsage);
