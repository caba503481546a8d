// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostAgUi } from '../connect/ag-ui.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type AgUiProps = GhostProps<'ghost-ag-ui'>;
export const AgUi: GhostComponent<'ghost-ag-ui'> = wrap('ghost-ag-ui', GhostAgUi);
