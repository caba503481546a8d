import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ToolPart } from '../../../runtime/model/parts.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazyParts } from '../lazy-parts.js';
import { toolParts } from '../message-parts/parts.js';

/**
 * Asks the reader to approve a tool call, and folds to a receipt once the owner has the decision.
 *
 * @slot - More for the reader to see before deciding. It stands above the buttons.
 * @fires ghost-approval - The reader decided. `preventDefault()` vetoes the command.
 * @fires ghost-take-back - The reader undid a held decision. `preventDefault()` vetoes the command.
 * @fires ghost-send-again - The reader repeats a decision of unknown outcome. `preventDefault()` vetoes the command.
 * @fires ghost-error - The decision failed.
 * @csspart approval - The card.
 * @csspart description - What the server says about the request.
 * @csspart arguments - The list of arguments.
 * @csspart approve - The Approve button.
 * @csspart deny - The Deny button.
 * @csspart approve-all - The button that approves all the waiting requests. The last card has it.
 * @csspart deny-all - The button that denies them.
 * @csspart unconfirmed - What is said of a decision that is held, or of unknown outcome.
 */
export class GhostToolApproval extends GhostElement {
  @property({ attribute: false }) tool?: ToolPart;
  /** The message that holds the call. With a store it is looked up when omitted. */
  @property({ attribute: 'message-id' }) messageId?: string;

  private readonly inner = new LazyController(this, lazyParts);

  constructor() {
    super();
    // The card inside keeps its view state under the one that this controller finds.
    new ViewStateController(this);
  }

  override render(): unknown {
    const { tool, messageId } = this;
    if (!tool) return nothing;
    return this.inner.render(
      () =>
        html`<ghost-approval-card exportparts=${toolParts} .tool=${tool} .place=${{ messageId }}>
          <slot></slot>
        </ghost-approval-card>`,
    );
  }
}
