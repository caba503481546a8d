import { define } from '../../../shared/base/define.js';
import { GhostHtmlView } from './html-view.js';

define('ghost-html-view', GhostHtmlView);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-html-view': GhostHtmlView;
  }
}
