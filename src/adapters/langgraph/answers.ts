import type { ReaderResponse } from '../../../runtime/conversation/driver.js';
import { settledError } from '../../../runtime/error.js';
import { decisionFor } from '../shared/langchain-interrupts.js';
import { markedReason } from './python.js';
import type { Request } from './requests.js';

const requestIdOf = (response: ReaderResponse) =>
  'answer' in response ? response.answer.requestId : response.decision.approvalId;

function valueOf(request: Request, responses: readonly ReaderResponse[]): unknown {
  const response = responses.find((given) => requestIdOf(given) === request.id);
  if (response && 'answer' in response && 'question' in request) return request.encode(response.answer.values);
  // The graph has come to ask for more since the reader responded.
  if (!response || !('decision' in response) || 'question' in request) throw settledError();
  const { action, batched } = request;
  const { decision } = response;
  const isPythonBatch = batched && action.editField === 'edited_action';
  return decisionFor(action, isPythonBatch ? { ...decision, reason: markedReason(decision.reason) } : decision);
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
