// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostOpenAi } from '../connect/openai.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type OpenAiProps = GhostProps<'ghost-openai'>;
export const OpenAi: GhostComponent<'ghost-openai'> = wrap('ghost-openai', GhostOpenAi);
