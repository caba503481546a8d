import { isRecord } from '../../../runtime/equal.js';
import type { ToolPart, UnconfirmedDecision } from '../../../runtime/model/parts.js';
import type { GhostStrings } from '../../shared/i18n/strings.js';
import { ALERT, CHECK } from '../../shared/theme/icons.js';
import { BAN, CLOCK, DASH, DONE, QUESTION, SHIELD, SPINNER } from '../../shared/theme/part-icons.js';

export type ToolOutcome = readonly [label: keyof GhostStrings, icon: string];

function unconfirmedOutcome({ stage, approved, alreadyDecided }: UnconfirmedDecision): ToolOutcome {
  if (stage === 'held') return [approved ? 'heldApproval' : 'heldDenial', CLOCK];
  if (stage === 'sent') return ['sending', SPINNER];
  return [approved || alreadyDecided ? 'toolMayHaveRun' : 'notConfirmed', QUESTION];
}

/** The decision, or the lack of one, that is named before a call's outcome, where the outcome does not tell it. */
export function decisionOf(tool: ToolPart): keyof GhostStrings | undefined {
  const { unconfirmed, automatic, state } = tool.approval ?? {};
  if (unconfirmed?.alreadyDecided) return 'alreadyDecided';
  if (unconfirmed?.stage === 'unknown') return unconfirmed.approved ? 'toolApproved' : 'toolDenied';
  if (state === 'pending' && tool.state === 'cancelled' && !automatic) return 'neededApproval';
  return state === 'approved' && !automatic && outcomeOf(tool)[0] !== 'toolApproved' ? 'toolApproved' : undefined;
}

/** How a call reads. A decision that the backend has not confirmed comes first, and then a denial, whatever result was reported with it. */
export function outcomeOf({ state, approval }: ToolPart): ToolOutcome {
  if (approval?.unconfirmed) return unconfirmedOutcome(approval.unconfirmed);
  if (approval?.state === 'denied') return ['toolDenied', BAN];
  switch (state) {
    case 'input-streaming':
      return ['toolPreparing', SPINNER];
    case 'running':
      return ['toolRunning', SPINNER];
    case 'output':
      return ['toolDone', DONE];
    case 'error':
      return ['toolFailed', ALERT];
    case 'cancelled':
      return ['toolCancelled', DASH];
    default:
      if (approval?.state === 'approved') return ['toolApproved', CHECK];
      if (state === 'approval') return approval?.automatic ? ['toolAutomatic', CLOCK] : ['toolAwaiting', SHIELD];
      return ['toolRequested', CLOCK];
  }
}

/** Many backends have no failed state for a call, and give the failure as its result. */
export function reportsFailure({ output }: ToolPart): boolean {
  if (typeof output === 'string') return /^\s{0,9}(?:error\b|\{\s{0,9}"error"\s?:\s?["{t])/i.test(output);
  return isRecord(output) && (!!output.error || output.isError === true || (output.success ?? output.ok) === false);
}
