import { define } from '../../shared/base/define.js';
import { GhostFeedback } from './feedback.js';

define('ghost-feedback', GhostFeedback);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-feedback': GhostFeedback;
  }
}

export { GhostFeedback };
