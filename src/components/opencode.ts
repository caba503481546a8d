// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostOpenCode } from '../connect/opencode.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type OpenCodeProps = GhostProps<'ghost-opencode'>;
export const OpenCode: GhostComponent<'ghost-opencode'> = wrap('ghost-opencode', GhostOpenCode);
