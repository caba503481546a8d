import { define } from '../../shared/base/define.js';
import { GhostSuggestions } from './suggestions.js';

define('ghost-suggestions', GhostSuggestions);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-suggestions': GhostSuggestions;
  }
}

export { GhostSuggestions };
