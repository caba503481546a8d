import type { ToolPart } from '../../../runtime/model/parts.js';
import { awaitsApproval } from '../../../runtime/transcript.js';

/** Whether a person is being asked about this call. */
export function asksReader(tool: ToolPart): boolean {
  return awaitsApproval(tool) && !tool.approval?.automatic;
}
