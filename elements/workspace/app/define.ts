import '../../chat/chat/define.js';
import '../thread-list/define.js';
import { define } from '../../shared/base/define.js';
import { appStrings } from '../../shared/i18n/app-strings.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import { threadListStrings } from '../../shared/i18n/thread-list-strings.js';
import { GhostApp } from './app.js';

addEnglish({ ...threadListStrings, ...appStrings });
define('ghost-app', GhostApp);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-app': GhostApp;
  }
}

export { GhostApp };
export { followAddress } from './address.js';
