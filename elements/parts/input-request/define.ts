import { define } from '../../shared/base/define.js';
import { GhostInputRequest } from './input-request.js';

define('ghost-input-request', GhostInputRequest);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-input-request': GhostInputRequest;
  }
}

export { GhostInputRequest };
