// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostValue } from '../../elements/value/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type ValueProps = GhostProps<'ghost-value'>;
export const Value: GhostComponent<'ghost-value'> = wrap('ghost-value', GhostValue);
