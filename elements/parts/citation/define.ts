import '../source/define.js';
import { define } from '../../shared/base/define.js';
import { GhostCitation } from './citation.js';

define('ghost-citation', GhostCitation);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-citation': GhostCitation;
  }
}

export { GhostCitation };
