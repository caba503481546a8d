import { define } from '../shared/base/define.js';
import { GhostMarkdown } from './markdown.js';

define('ghost-markdown', GhostMarkdown);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-markdown': GhostMarkdown;
  }
}

export { GhostMarkdown };
