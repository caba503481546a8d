// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostCitation } from '../../elements/parts/citation/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type CitationProps = GhostProps<'ghost-citation'>;
export const Citation: GhostComponent<'ghost-citation'> = wrap('ghost-citation', GhostCitation);
