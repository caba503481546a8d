import '../copy-button/define.js';
import '../message-parts/define.js';
import { define } from '../base/define.js';
import { GhostMessage } from './message.js';

define('ghost-message', GhostMessage);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-message': GhostMessage;
  }
}

export { GhostMessage };
