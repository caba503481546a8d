import { define } from '../../shared/base/define.js';
import { GhostTool } from './tool.js';

define('ghost-tool', GhostTool);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-tool': GhostTool;
  }
}

export { GhostTool };
