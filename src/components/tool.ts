// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostTool } from '../../elements/parts/tool/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type ToolProps = GhostProps<'ghost-tool'>;
export const Tool: GhostComponent<'ghost-tool'> = wrap('ghost-tool', GhostTool);
