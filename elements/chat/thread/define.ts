import '../message/define.js';
import { define } from '../../shared/base/define.js';
import { GhostThread } from './thread.js';

define('ghost-thread', GhostThread);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-thread': GhostThread;
  }
}

export { GhostThread };
