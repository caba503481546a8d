import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { InputRequestPart } from '../../../runtime/model/parts.js';
import { commonStyles, GhostElement } from '../../shared/base/ghost-element.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazyParts } from '../lazy-parts.js';
import { inputRequestParts } from '../message-parts/parts.js';
import { styles } from './styles.js';

/**
 * Asks the reader a question as a form, and folds to a receipt once the owner has the answer.
 *
 * @fires ghost-answer - The reader submitted a valid answer. `preventDefault()` vetoes the command.
 * @fires ghost-take-back - The reader undid a held answer. `preventDefault()` vetoes the command.
 * @fires ghost-send-again - The reader repeats an answer of unknown outcome. `preventDefault()` vetoes the command.
 * @fires ghost-error - The answer failed, or the form could not be loaded.
 * @csspart input-request - The form.
 * @csspart field - Each field, with its label.
 * @csspart submit - The Submit button.
 * @csspart receipt - What an answered or cancelled request folds to.
 * @csspart unconfirmed - What is said of an answer that is held, or of unknown outcome.
 * @csspart notice - The reason for a failure.
 */
export class GhostInputRequest extends GhostElement {
  static override styles = [commonStyles, styles];

  @property({ attribute: false }) request?: InputRequestPart;

  private readonly inner = new LazyController(this, lazyParts);

  constructor() {
    super();
    // The form inside keeps its view state under the one that this controller finds.
    new ViewStateController(this);
  }

  override render(): unknown {
    const { request } = this;
    if (!request) return nothing;
    return this.inner.render(
      () => html`<ghost-question-form exportparts=${inputRequestParts} .request=${request}></ghost-question-form>`,
      html`<p dir="auto">${request.prompt}</p>`,
    );
  }
}
