// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostLauncher } from '../../elements/workspace/launcher/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type LauncherProps = GhostProps<'ghost-launcher'>;
export const Launcher: GhostComponent<'ghost-launcher'> = wrap('ghost-launcher', GhostLauncher);
