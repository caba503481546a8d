// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostThreadList } from '../../elements/workspace/thread-list/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type ThreadListProps = GhostProps<'ghost-thread-list'>;
export const ThreadList: GhostComponent<'ghost-thread-list'> = wrap('ghost-thread-list', GhostThreadList);
