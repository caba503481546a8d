// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostMessage } from '../../elements/chat/message/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type MessageProps = GhostProps<'ghost-message'>;
export const Message: GhostComponent<'ghost-message'> = wrap('ghost-message', GhostMessage);
export { MessageBody } from '../react/message-body.js';
