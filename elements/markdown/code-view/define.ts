import { define } from '../../shared/base/define.js';
import { GhostCodeView } from './code-view.js';

define('ghost-code-view', GhostCodeView);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-code-view': GhostCodeView;
  }
}
