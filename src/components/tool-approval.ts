// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostToolApproval } from '../../elements/parts/tool-approval/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type ToolApprovalProps = GhostProps<'ghost-tool-approval'>;
export const ToolApproval: GhostComponent<'ghost-tool-approval'> = wrap('ghost-tool-approval', GhostToolApproval);
