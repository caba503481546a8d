// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostButton } from '../../elements/controls/button/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type ButtonProps = GhostProps<'ghost-button'>;
export const Button: GhostComponent<'ghost-button'> = wrap('ghost-button', GhostButton);
