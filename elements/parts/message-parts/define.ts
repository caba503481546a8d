import '../activity/define.js';
import '../citation/define.js';
import '../file/define.js';
import '../input-request/define.js';
import '../../markdown/define.js';
import '../reasoning/define.js';
import '../source/define.js';
import '../tool/define.js';
import '../tool-approval/define.js';
import { define } from '../../shared/base/define.js';
import { GhostMessageParts } from './message-parts.js';

define('ghost-message-parts', GhostMessageParts);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-message-parts': GhostMessageParts;
  }
}

export { GhostMessageParts };
