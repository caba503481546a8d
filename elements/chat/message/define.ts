import '../../controls/copy-button/define.js';
import '../../parts/message-parts/define.js';
import { define } from '../../shared/base/define.js';
import { GhostMessage } from './message.js';

define('ghost-message', GhostMessage);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-message': GhostMessage;
  }
}

export { GhostMessage };
