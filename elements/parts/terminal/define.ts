import '../../controls/copy-button/define.js';
import { define } from '../../shared/base/define.js';
import { GhostTerminal } from './terminal.js';

define('ghost-terminal', GhostTerminal);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-terminal': GhostTerminal;
  }
}

export { GhostTerminal };
