// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostSuggestions } from '../../elements/chat/suggestions/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type SuggestionsProps = GhostProps<'ghost-suggestions'>;
export const Suggestions: GhostComponent<'ghost-suggestions'> = wrap('ghost-suggestions', GhostSuggestions);
