import type { ToolPart } from '../../../runtime/model/parts.js';
import type { GhostStrings } from '../../shared/i18n/strings.js';
import { ALERT, CHECK } from '../../shared/theme/icons.js';
import { BAN, CLOCK, DASH, DONE, SHIELD, SPINNER } from '../../shared/theme/part-icons.js';

export type ToolOutcome = readonly [label: keyof GhostStrings, icon: string];

/** How a call reads. A denial comes first, whatever result was reported with it. */
export function outcomeOf({ state, approval }: ToolPart): ToolOutcome {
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
