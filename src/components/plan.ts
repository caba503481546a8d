// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostPlan } from '../../elements/parts/plan/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type PlanProps = GhostProps<'ghost-plan'>;
export const Plan: GhostComponent<'ghost-plan'> = wrap('ghost-plan', GhostPlan);
