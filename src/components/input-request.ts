// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostInputRequest } from '../../elements/parts/input-request/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type InputRequestProps = GhostProps<'ghost-input-request'>;
export const InputRequest: GhostComponent<'ghost-input-request'> = wrap('ghost-input-request', GhostInputRequest);
