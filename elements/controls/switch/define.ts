import { define } from '../../shared/base/define.js';
import { GhostSwitch } from './switch.js';

define('ghost-switch', GhostSwitch);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-switch': GhostSwitch;
  }
}

export { GhostSwitch };
