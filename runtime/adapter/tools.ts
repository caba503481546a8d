import type { ToolApproval, ToolPart, ToolState } from '../model/parts.js';
import type { ToolResultDraft } from './draft.js';

const STATES: readonly ToolState[] = [
  'input-streaming',
  'input',
  'approval',
  'running',
  'output',
  'error',
  'cancelled',
];
const APPROVAL_STATES: readonly ToolApproval['state'][] = ['pending', 'approved', 'denied'];

/** Where a message stands: in the run under way, after the last user message with no run, or before it. */
export type TurnPosition = 'live' | 'latest' | 'past';

const isName = (value: unknown) => typeof value === 'string' && value !== '';

/** A record that fails this is never given buttons: an identity cannot be invented safely. */
export function isWellFormed({ toolCallId, toolName, state, approval }: ToolPart): boolean {
  if (!isName(toolCallId) || !isName(toolName) || !STATES.includes(state)) return false;
  return approval ? isName(approval.id) && APPROVAL_STATES.includes(approval.state) : state !== 'approval';
}

export interface ToolEvidence {
  readonly result?: ToolResultDraft;
  readonly approval?: ToolApproval;
  readonly position: TurnPosition;
  /** The run ended without finishing this message. */
  readonly interrupted: boolean;
  /** The backend drops an unanswered request when the user sends another message. */
  readonly approvalsExpire: boolean;
}

/** Combines a call with all else that is known about it. No evidence turns a denial into a success. */
export function settleTool(call: ToolPart, evidence: ToolEvidence): ToolPart {
  const { result, position, interrupted, approvalsExpire } = evidence;
  const approval = evidence.approval ?? call.approval;
  const tool: ToolPart = { ...call, ...result, type: 'tool', ...(approval && { approval }) };
  if (approval?.state === 'denied') return { ...tool, state: 'cancelled', output: undefined, error: undefined };
  if (tool.state === 'output' || tool.state === 'error' || tool.state === 'cancelled') return tool;
  if (approval?.state === 'pending')
    return { ...tool, state: approvalsExpire && position === 'past' ? 'cancelled' : 'approval' };
  if (position === 'live' && !interrupted) return tool.state === 'input' ? { ...tool, state: 'running' } : tool;
  // Nothing says that the call was cancelled, only that nobody is waiting for its result.
  return interrupted && tool.state !== 'approval' ? { ...tool, state: 'input' } : tool;
}
