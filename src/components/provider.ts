// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostProvider } from '../../elements/chat/provider/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type ProviderProps = GhostProps<'ghost-provider'>;
export const Provider: GhostComponent<'ghost-provider'> = wrap('ghost-provider', GhostProvider);
