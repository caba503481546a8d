import { define } from '../../shared/base/define.js';
import { GhostCopyButton } from './copy-button.js';

define('ghost-copy-button', GhostCopyButton);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-copy-button': GhostCopyButton;
  }
}

export { GhostCopyButton };
