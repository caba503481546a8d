// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostAiSdk } from '../connect/ai-sdk.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type AiSdkProps = GhostProps<'ghost-ai-sdk'>;
export const AiSdk: GhostComponent<'ghost-ai-sdk'> = wrap('ghost-ai-sdk', GhostAiSdk);
