import { define } from '../../../shared/base/define.js';
import { GhostThreadListBody } from './body.js';

define('ghost-thread-list-body', GhostThreadListBody);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-thread-list-body': GhostThreadListBody;
  }
}

export { GhostThreadListBody };
