// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostComposer } from '../../elements/chat/composer/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type ComposerProps = GhostProps<'ghost-composer'>;
export const Composer: GhostComponent<'ghost-composer'> = wrap('ghost-composer', GhostComposer);
