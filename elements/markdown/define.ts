import { define } from '../base/define.js';
import '../copy-button/define.js';
import { GhostMarkdown } from './markdown.js';

define('ghost-markdown', GhostMarkdown);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-markdown': GhostMarkdown;
  }
}

export { GhostMarkdown };
