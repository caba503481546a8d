// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostTerminal } from '../../elements/parts/terminal/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type TerminalProps = GhostProps<'ghost-terminal'>;
export const Terminal: GhostComponent<'ghost-terminal'> = wrap('ghost-terminal', GhostTerminal);
