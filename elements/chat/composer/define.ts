import { define } from '../../shared/base/define.js';
import { GhostComposer } from './composer.js';

define('ghost-composer', GhostComposer);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-composer': GhostComposer;
  }
}

export { GhostComposer };
