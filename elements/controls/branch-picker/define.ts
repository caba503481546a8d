import { define } from '../../shared/base/define.js';
import { GhostBranchPicker } from './branch-picker.js';

define('ghost-branch-picker', GhostBranchPicker);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-branch-picker': GhostBranchPicker;
  }
}

export { GhostBranchPicker };
