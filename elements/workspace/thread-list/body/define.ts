import { define } from '../../../shared/base/define.js';
import { addEnglish } from '../../../shared/i18n/registry.js';
import { threadListStrings } from '../../../shared/i18n/thread-list-strings.js';
import { GhostThreadListBody } from './body.js';

addEnglish(threadListStrings);
define('ghost-thread-list-body', GhostThreadListBody);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-thread-list-body': GhostThreadListBody;
  }
}

export { GhostThreadListBody };
