// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostActivity } from '../../elements/parts/activity/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type ActivityProps = GhostProps<'ghost-activity'>;
export const Activity: GhostComponent<'ghost-activity'> = wrap('ghost-activity', GhostActivity);
