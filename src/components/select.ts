// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostSelect } from '../../elements/controls/select/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type SelectProps = GhostProps<'ghost-select'>;
export const Select: GhostComponent<'ghost-select'> = wrap('ghost-select', GhostSelect);
