import { deepEqual } from '../../../../runtime/equal.js';
import type { ToolPart } from '../../../../runtime/model/parts.js';
import type { CommandState } from '../../../shared/controllers/commands.js';
import type { ViewState } from '../../../shared/controllers/view-state.js';
import { scopeIdOf } from '../../request/scope-id.js';
import { NO_EDITS, type EditorState } from './editor.js';

/** What the reader is asked. Another tool or other arguments are another request, even under the same IDs. */
export type Request = Pick<ToolPart, 'toolCallId' | 'toolName' | 'input'> & { readonly approvalId?: string };

export interface ApprovalState extends CommandState, EditorState {
  /** The request that the other fields belong to. */
  request: Request;
  /** Stands for the command of the scope that `sent` belongs to. The runtime's lock on a decision ends with that scope. */
  respond: unknown;
  /** A decision was sent, and the owner has not shown it yet. */
  sent: boolean;
  /** The reason for denying. It is defined once the reader has asked to give one. */
  reason: string;
  /** How many characters of each argument are drawn, once the reader has asked for more. */
  limit: number;
  /** The reader has asked to see the arguments that the diff draws as plain text too. */
  showsTexts: boolean;
}

/** Starts afresh when the request is another one, and unlocks the card once the owner shows the decision. */
export function followRequest(
  state: ViewState<ApprovalState>,
  tool: ToolPart,
  command: object | undefined,
  isAsking: boolean,
): void {
  const respond = scopeIdOf(command);
  const { toolCallId, toolName, input, approval } = tool;
  const request = { toolCallId, toolName, input, approvalId: approval?.id };
  // A receipt has the reader's own arguments. If the decision turns out not to have arrived, the same request is back.
  const isReceiptOfEdit = approval?.state === 'approved' && !!approval.input;
  if (!isReceiptOfEdit && !deepEqual(request, state.value.request)) {
    const untouched = { reason: undefined, limit: undefined, showsTexts: undefined, ...NO_EDITS };
    state.set({ request, respond, sent: false, failure: undefined, ...untouched });
  } else if (respond !== state.value.respond) {
    state.set({ respond, sent: false, failure: undefined });
  } else if (state.value.sent && !isAsking) {
    state.set({ sent: false });
  }
}
