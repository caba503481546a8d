import { define } from '../../shared/base/define.js';
import { GhostThreadList } from './thread-list.js';

define('ghost-thread-list', GhostThreadList);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-thread-list': GhostThreadList;
  }
}

export { GhostThreadList };
