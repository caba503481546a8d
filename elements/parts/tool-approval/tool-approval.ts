import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ToolPart } from '../../../runtime/model/parts.js';
import { ChatRuntimeController, selectCommands } from '../../shared/controllers/runtime-controller.js';
import { LazyElement } from '../../shared/lazy/lazy-element.js';
import type { ApprovalMemory, ApprovalView } from './view.js';

/**
 * Asks the reader to approve a tool call, and folds to a receipt once the owner has the decision.
 *
 * @fires ghost-approval - The reader decided. `preventDefault()` vetoes the command.
 * @fires ghost-error - The decision failed.
 * @csspart approval - The card.
 * @csspart arguments - The list of arguments.
 * @csspart approve - The Approve button.
 * @csspart deny - The Deny button.
 */
export class GhostToolApproval extends LazyElement<ApprovalView> {
  @property({ attribute: false }) tool?: ToolPart;
  /** The message that holds the call. With a store it is looked up when omitted. */
  @property({ attribute: 'message-id' }) messageId?: string;
  /** @internal */
  @property({ attribute: false }) memory: ApprovalMemory = {};

  /** @internal */
  readonly runtime = new ChatRuntimeController(this, selectCommands);

  protected override async importView() {
    return (await import('./view.js')).ApprovalView;
  }

  override render() {
    const { tool } = this;
    return tool ? this.renderView((view) => view.checked('tool', tool, () => view.render())) : nothing;
  }
}
