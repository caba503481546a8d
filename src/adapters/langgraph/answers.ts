import { withApproval, withPart, type Facts } from '../../../runtime/adapter/facts.js';
import type { ReaderResponse } from '../../../runtime/conversation/driver.js';
import { settledError } from '../../../runtime/error.js';
import type { Request } from './requests.js';

const requestIdOf = (response: ReaderResponse) =>
  'answer' in response ? response.answer.requestId : response.decision.approvalId;

function valueOf(request: Request, responses: readonly ReaderResponse[]): unknown {
  const response = responses.find((given) => requestIdOf(given) === request.id);
  if (response && 'answer' in response && 'question' in request) return request.encode(response.answer.values);
  // The graph has come to ask for more since the reader responded.
  if (!response || !('decision' in response)) throw settledError();
  const { approved, reason } = response.decision;
  return approved ? { type: 'approve' } : { type: 'reject', ...(reason && { message: reason }) };
}

/** The resume value of each interrupt. A batch takes its decisions in the order of its actions. */
export function resumeValues(requests: readonly Request[], responses: readonly ReaderResponse[]): object {
  return Object.fromEntries(
    requests.map(({ interruptId, batched }) => {
      const values = requests.filter((other) => other.interruptId === interruptId).map((of) => valueOf(of, responses));
      return [interruptId, batched ? { decisions: values } : values[0]];
    }),
  );
}

/** Records responses that the server has taken. Its messages keep neither an approval nor a question. */
export function withReceipts(facts: Facts, responses: readonly ReaderResponse[]): Facts {
  return responses.reduce((known, response) => {
    const { messageId } = response;
    if ('answer' in response) {
      const { id, requestId, revision, prompt, fields } = response.request;
      const question = { type: 'input-request', id: id!, requestId, revision, prompt, fields } as const;
      return withPart(known, messageId, { ...question, state: 'answered', values: response.answer.values });
    }
    const { toolCallId, approvalId: id, approved, reason } = response.decision;
    return withApproval(known, messageId, toolCallId, { id, state: approved ? 'approved' : 'denied', reason });
  }, facts);
}
