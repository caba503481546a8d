import { withApproval, withPart, type Facts } from '../../../runtime/adapter/facts.js';
import type { InputValues } from '../../../runtime/model/parts.js';
import { questionPart } from './projection.js';
import type { Request } from './requests.js';

/** A decision for an approval, or the values for a question. */
export interface Answer {
  readonly approved?: boolean;
  readonly reason?: string;
  readonly values?: InputValues;
}

export function responseOf(request: Request, { approved, reason, values = {} }: Answer): unknown {
  if ('question' in request) return request.encode(values);
  return approved ? { type: 'approve' } : { type: 'reject', ...(reason && { message: reason }) };
}

/** Records that a request is over: with the answer that the server took, or without one. */
export function withClosed(facts: Facts, request: Request, revision: number, answer?: Answer): Facts {
  const { id, messageId } = request;
  if ('question' in request) {
    const state = answer ? 'answered' : 'cancelled';
    return withPart(facts, messageId, { ...questionPart(request, revision), state, values: answer?.values });
  }
  const state = answer?.approved ? 'approved' : 'denied';
  return withApproval(facts, messageId, request.toolCallId, answer && { id, state, reason: answer.reason });
}
