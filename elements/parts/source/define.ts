import { define } from '../../shared/base/define.js';
import { GhostSource } from './source.js';

define('ghost-source', GhostSource);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-source': GhostSource;
  }
}

export { GhostSource };
