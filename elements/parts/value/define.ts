import { define } from '../../shared/base/define.js';
import { GhostValue } from './value.js';

define('ghost-value', GhostValue);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-value': GhostValue;
  }
}

export { GhostValue };
