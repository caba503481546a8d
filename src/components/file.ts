// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostFile } from '../../elements/parts/file/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type FileViewProps = GhostProps<'ghost-file'>;
export const FileView: GhostComponent<'ghost-file'> = wrap('ghost-file', GhostFile);
export { FileView as File, type FileViewProps as FileProps };
