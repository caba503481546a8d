// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostReasoning } from '../../elements/parts/reasoning/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type ReasoningProps = GhostProps<'ghost-reasoning'>;
export const Reasoning: GhostComponent<'ghost-reasoning'> = wrap('ghost-reasoning', GhostReasoning);
