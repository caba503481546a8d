import { define } from '../../../shared/base/define.js';
import { GhostQuestionForm } from './form.js';

define('ghost-question-form', GhostQuestionForm);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-question-form': GhostQuestionForm;
  }
}

export { GhostQuestionForm };
