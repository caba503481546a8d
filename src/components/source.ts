// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostSource } from '../../elements/parts/source/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type SourceProps = GhostProps<'ghost-source'>;
export const Source: GhostComponent<'ghost-source'> = wrap('ghost-source', GhostSource);
