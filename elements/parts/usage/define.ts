import { define } from '../../shared/base/define.js';
import { GhostUsage } from './usage.js';

define('ghost-usage', GhostUsage);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-usage': GhostUsage;
  }
}

export { GhostUsage };
