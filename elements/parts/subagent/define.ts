import { define } from '../../shared/base/define.js';
import { GhostSubagentRequests } from './requests.js';
import { GhostSubagent } from './transcript.js';

define('ghost-subagent', GhostSubagent);
define('ghost-subagent-requests', GhostSubagentRequests);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-subagent': GhostSubagent;
    'ghost-subagent-requests': GhostSubagentRequests;
  }
}

export { GhostSubagent, GhostSubagentRequests };
