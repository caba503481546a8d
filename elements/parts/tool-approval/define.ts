import '../tool/define.js';
import { define } from '../../shared/base/define.js';
import { GhostToolApproval } from './tool-approval.js';

define('ghost-tool-approval', GhostToolApproval);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-tool-approval': GhostToolApproval;
  }
}

export { GhostToolApproval };
