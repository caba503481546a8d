// What a call's stored result says about the decision on it.

import type { BaseMessage, ToolMessage } from '@langchain/core/messages';
import { deepEqual, isRecord } from '../../../runtime/equal.js';
import { parseJson } from '../../../runtime/json.js';
import type { EditedArguments, ToolApproval } from '../../../runtime/model/parts.js';
import { denialIn } from './python.js';
import type { Run } from './records.js';

/** The middleware may leave the model's call as it was, and name the one that ran in the first line of its result. */
const EDIT_NOTICE = /^[^\n]{0,2000}? Executed instead: \S+ with arguments (\{[^\n]*\})\.(?:\n|$)/;

/** A rejection is stored as a failed tool message. JavaScript's middleware marks it, and Python's only words it. */
export function isDenial(message: BaseMessage): boolean {
  const { lc_source: source, lc_data: data } = message.additional_kwargs ?? {};
  const isMarked = source === 'hitl_interrupt_decision' && isRecord(data) && data.decision === 'reject';
  return isMarked || !!denialIn(message as ToolMessage);
}

/** The arguments of each edit that one of these runs was resumed with. */
export function editsSentIn(runs: readonly Run[]): unknown[] {
  const resumes = runs.map(({ kwargs }) => kwargs?.command?.resume).filter(isRecord);
  return resumes
    .flatMap((resume) => [resume, ...Object.values(resume)])
    .flatMap((value) => (isRecord(value) && Array.isArray(value.decisions) ? (value.decisions as unknown[]) : [value]))
    .flatMap((decision) => (isRecord(decision) ? [decision.edited_action ?? decision.editedAction] : []))
    .flatMap((action) => (isRecord(action) ? [action.args] : []));
}

/** A tool's own output could read like the notice, so it counts only if a run carried those arguments. */
function editIn({ content }: ToolMessage, editsSent: readonly unknown[]): EditedArguments | undefined {
  const first: unknown = Array.isArray(content) ? content[0] : content;
  const text = isRecord(first) ? first.text : first;
  const json = editsSent.length > 0 && typeof text === 'string' && EDIT_NOTICE.exec(text)?.[1];
  const noticed = json && parseJson(json);
  return editsSent.find((sent) => isRecord(sent) && deepEqual(sent, noticed)) as EditedArguments | undefined;
}

/** A plain approval leaves no trace. */
export function storedApproval(result: ToolMessage, editsSent: readonly unknown[]): ToolApproval | undefined {
  const id = result.tool_call_id;
  if (isDenial(result)) return { id, state: 'denied', ...denialIn(result) };
  const input = editIn(result, editsSent);
  return input && { id, state: 'approved', input };
}
