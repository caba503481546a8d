import type { EditedArguments, ToolApproval, ToolPart, ToolState } from '../model/parts.js';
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

/** What a model is told in place of a result, since it refuses a history in which a call has none. */
export const MISSING_RESULT = {
  denied: 'The user denied this call, so the tool did not run.',
  undecided: 'The user moved on without deciding, so the tool did not run.',
  unknown: 'No result arrived. The tool may have run, so check before calling it again.',
} as const;
const MISSING_RESULTS: readonly unknown[] = /* @__PURE__ */ Object.values(MISSING_RESULT);

export function missingResultOf(approval: ToolApproval['state'] | undefined, reason?: string): string {
  if (approval === 'pending') return MISSING_RESULT.undecided;
  if (approval !== 'denied') return MISSING_RESULT.unknown;
  return reason ? `${MISSING_RESULT.denied} Their reason: ${reason}` : MISSING_RESULT.denied;
}

/** All of a call's arguments, with the reader's values in place of the model's. */
export function withEdits(input: unknown, edits: EditedArguments | undefined): unknown {
  return edits ? { ...(input as object), ...edits } : input;
}

export function hasResult({ state }: ToolPart): boolean {
  return state === 'output' || state === 'error';
}

/** A history that was sent can come back from the server, with the sentences of `MISSING_RESULT` where results would be. */
function withoutMissingResult(tool: ToolPart): ToolPart {
  const told = tool.error ?? tool.output;
  if (!MISSING_RESULTS.includes(told)) return tool;
  return {
    ...tool,
    state: told === MISSING_RESULT.unknown ? 'input' : 'cancelled',
    output: undefined,
    error: undefined,
  };
}

export interface ToolEvidence {
  readonly result?: ToolResultDraft;
  readonly approval?: ToolApproval;
  readonly position: TurnPosition;
  /** The run ended without finishing this message. */
  readonly interrupted: boolean;
  /** The backend takes no decision on this call any more. */
  readonly expired: boolean;
}

/** Combines a call with all else that is known about it. No evidence turns a denial into a success. */
export function settleTool(call: ToolPart, evidence: ToolEvidence): ToolPart {
  const { result, position, interrupted, expired } = evidence;
  const approval = evidence.approval ?? call.approval;
  const edited = approval?.state === 'approved' && approval.input && { input: withEdits(call.input, approval.input) };
  const tool = withoutMissingResult({ ...call, ...result, ...edited, type: 'tool', ...(approval && { approval }) });
  if (approval?.state === 'denied') return { ...tool, state: 'cancelled', output: undefined, error: undefined };
  if (tool.state === 'output' || tool.state === 'error' || tool.state === 'cancelled') return tool;
  if (approval?.state === 'pending') return { ...tool, state: expired ? 'cancelled' : 'approval' };
  if (position === 'live' && !interrupted) return tool.state === 'input' ? { ...tool, state: 'running' } : tool;
  // Nothing says that the call was cancelled, only that nobody is waiting for its result.
  return interrupted && tool.state !== 'approval' ? { ...tool, state: 'input' } : tool;
}
