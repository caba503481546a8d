// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostThread } from '../../elements/chat/thread/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type ThreadProps = GhostProps<'ghost-thread'>;
export const Thread: GhostComponent<'ghost-thread'> = wrap('ghost-thread', GhostThread);
