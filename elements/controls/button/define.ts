import { define } from '../../shared/base/define.js';
import { GhostButton } from './button.js';

define('ghost-button', GhostButton);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-button': GhostButton;
  }
}

export { GhostButton };
