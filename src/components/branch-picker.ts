// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostBranchPicker } from '../../elements/controls/branch-picker/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type BranchPickerProps = GhostProps<'ghost-branch-picker'>;
export const BranchPicker: GhostComponent<'ghost-branch-picker'> = wrap('ghost-branch-picker', GhostBranchPicker);
