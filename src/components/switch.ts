// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostSwitch } from '../../elements/controls/switch/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type SwitchProps = GhostProps<'ghost-switch'>;
export const Switch: GhostComponent<'ghost-switch'> = wrap('ghost-switch', GhostSwitch);
