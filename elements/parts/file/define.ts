import { define } from '../../shared/base/define.js';
import { GhostFile } from './file.js';

define('ghost-file', GhostFile);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-file': GhostFile;
  }
}

export { GhostFile };
