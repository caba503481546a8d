import { define } from '../../shared/base/define.js';
import { GhostProvider } from './provider.js';

define('ghost-provider', GhostProvider);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-provider': GhostProvider;
  }
}

export { GhostProvider };
