// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostMessageParts } from '../../elements/parts/message-parts/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type MessagePartsProps = GhostProps<'ghost-message-parts'>;
export const MessageParts: GhostComponent<'ghost-message-parts'> = wrap('ghost-message-parts', GhostMessageParts);
export type { PartRenderer, PartRenderers } from '../react/renderers.js';
