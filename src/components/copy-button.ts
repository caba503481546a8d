// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostCopyButton } from '../../elements/controls/copy-button/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type CopyButtonProps = GhostProps<'ghost-copy-button'>;
export const CopyButton: GhostComponent<'ghost-copy-button'> = wrap('ghost-copy-button', GhostCopyButton);
