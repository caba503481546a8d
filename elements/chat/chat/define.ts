import '../composer/define.js';
import '../suggestions/define.js';
import '../thread/define.js';
import { define } from '../../shared/base/define.js';
import { GhostChat } from './chat.js';

define('ghost-chat', GhostChat);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-chat': GhostChat;
  }
}

export { GhostChat };
