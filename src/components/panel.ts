// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostPanel } from '../../elements/workspace/panel/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type PanelProps = GhostProps<'ghost-panel'>;
export const Panel: GhostComponent<'ghost-panel'> = wrap('ghost-panel', GhostPanel);
