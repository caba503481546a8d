// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostChat } from '../../elements/chat/chat/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type ChatProps = GhostProps<'ghost-chat'>;
export const Chat: GhostComponent<'ghost-chat'> = wrap('ghost-chat', GhostChat);
