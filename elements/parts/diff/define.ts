import '../../controls/copy-button/define.js';
import { define } from '../../shared/base/define.js';
import { GhostDiff } from './diff.js';

define('ghost-diff', GhostDiff);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-diff': GhostDiff;
  }
}

export { GhostDiff };
