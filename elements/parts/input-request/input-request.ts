import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { InputRequestPart } from '../../../runtime/model/parts.js';
import { ChatRuntimeController, selectCommands } from '../../shared/controllers/runtime-controller.js';
import { LazyElement } from '../../shared/lazy/lazy-element.js';
import type { RequestMemory, RequestView } from './view.js';

/**
 * Asks the reader a question as a form, and folds to a receipt once the owner has the answer.
 *
 * @fires ghost-answer - The reader submitted a valid answer. `preventDefault()` vetoes the command.
 * @fires ghost-error - The answer failed, or the form could not be loaded.
 * @csspart input-request - The form.
 * @csspart field - Each field, with its label.
 * @csspart submit - The Submit button.
 * @csspart receipt - What an answered or cancelled request folds to.
 * @csspart notice - The reason for a failure.
 */
export class GhostInputRequest extends LazyElement<RequestView> {
  @property({ attribute: false }) request?: InputRequestPart;
  /** @internal */
  @property({ attribute: false }) memory: RequestMemory = {};

  private readonly runtime = new ChatRuntimeController(this, selectCommands);

  protected override async importView() {
    return (await import('./view.js')).RequestView;
  }

  override render() {
    const { request } = this;
    if (!request) return nothing;
    return this.renderView(
      (view) => view.checked('input-request', request, () => view.render(request, this.memory, this.runtime.value)),
      html`<p dir="auto">${request.prompt}</p>`,
    );
  }
}
