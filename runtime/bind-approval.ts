import { createLocks } from './guards/locks.js';
import { claimDecision } from './guards/requests.js';
import type { ToolApprovalDecision } from './model/commands.js';
import type { ChatMessage } from './model/message.js';

export interface ApprovalBinding {
  /** The transcript as it is now, not as it was when the view rendered. */
  readonly getCurrent: () => readonly ChatMessage[];
  /** The SDK's own command. */
  readonly respond: (decision: ToolApprovalDecision) => unknown;
}

/** Guards one SDK command, for a view that has no runtime store. It refuses obsolete, automatic and repeated decisions. */
export function bindApproval({
  getCurrent,
  respond,
}: ApprovalBinding): (decision: ToolApprovalDecision) => Promise<void> {
  const locks = createLocks();
  return async (decision) => {
    const messages = getCurrent();
    locks.releaseAcknowledged(messages);
    const { key, stillPending } = claimDecision(messages, decision);
    locks.assertFree(key);
    await locks.run(key, () => respond(decision), stillPending);
  };
}
