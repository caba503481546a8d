import { define } from '../../shared/base/define.js';
import { GhostLauncher } from './launcher.js';

define('ghost-launcher', GhostLauncher);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-launcher': GhostLauncher;
  }
}

export { GhostLauncher };
