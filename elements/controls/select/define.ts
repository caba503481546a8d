import { define } from '../../shared/base/define.js';
import { GhostSelect } from './select.js';

define('ghost-select', GhostSelect);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-select': GhostSelect;
  }
}

export { GhostSelect };
