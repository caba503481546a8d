import '../../markdown/define.js';
import { define } from '../../shared/base/define.js';
import { GhostReasoning } from './reasoning.js';

define('ghost-reasoning', GhostReasoning);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-reasoning': GhostReasoning;
  }
}

export { GhostReasoning };
