// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostFile } from '../../elements/parts/file/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type FileProps = GhostProps<'ghost-file'>;
export const File: GhostComponent<'ghost-file'> = wrap('ghost-file', GhostFile);
