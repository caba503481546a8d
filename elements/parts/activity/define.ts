import { define } from '../../shared/base/define.js';
import { GhostActivity } from './activity.js';

define('ghost-activity', GhostActivity);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-activity': GhostActivity;
  }
}

export { GhostActivity };
