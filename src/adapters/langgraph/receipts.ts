// A graph's messages keep neither an approval nor a question. So the run that carries a response keeps its receipt, as metadata.

import { NO_FACTS, withApproval, withPart, type Facts } from '../../../runtime/adapter/facts.js';
import type { ReaderResponse } from '../../../runtime/conversation/driver.js';
import { decidedApproval, isSamePath, pathOf } from '../../../runtime/conversation/responses.js';
import { isRecord } from '../../../runtime/equal.js';
import type { CallPath } from '../../../runtime/model/commands.js';
import type { InputRequestPart, ToolApproval } from '../../../runtime/model/parts.js';
import type { Run } from './records.js';
import type { Request } from './requests.js';

export type Receipt = { readonly path?: CallPath } & (
  | { readonly messageId: string; readonly toolCallId: string; readonly approval: ToolApproval }
  | { readonly messageId: string; readonly question: InputRequestPart & { readonly id: string } }
);

export function receiptOf(response: ReaderResponse): Receipt {
  const path = pathOf(response);
  const place = { messageId: response.messageId, ...(path.length > 0 && { path }) };
  if ('answer' in response) {
    const { id, requestId, revision, prompt, fields } = response.request;
    const question = { type: 'input-request', id: id!, requestId, revision, prompt, fields } as const;
    return { ...place, question: { ...question, state: 'answered', values: response.answer.values } };
  }
  const { request, decision } = response;
  return { ...place, toolCallId: decision.toolCallId, approval: decidedApproval(request.approval!, decision) };
}

export function metadataOf(receipts: readonly Receipt[]) {
  return { ghost: { receipts } };
}

function isReceipt(value: unknown): value is Receipt {
  return (
    isRecord(value) &&
    Array.isArray(value.path ?? []) &&
    isRecord('question' in value ? value.question : value.approval)
  );
}

function receiptsOf({ metadata }: Run): Receipt[] {
  const receipts = isRecord(metadata?.ghost) && metadata.ghost.receipts;
  return Array.isArray(receipts) ? receipts.filter(isReceipt) : [];
}

const requestIdOf = (receipt: Receipt) => ('question' in receipt ? receipt.question.requestId : receipt.approval.id);
const keyOf = (receipt: Receipt) => ('question' in receipt ? receipt.question.id : receipt.approval.id);

/**
 * The receipts of the responses that the graph took. A run that did not succeed may have been stopped in the queue, or
 * have come after another tab's. So it counts only if its requests are closed, and no other run can have closed them.
 */
export function receiptsTakenIn(runs: readonly Run[], open: readonly Request[]): Receipt[] {
  const carried = runs.map(receiptsOf);
  const carriers = new Map<string, number>();
  for (const id of carried.flat().map(requestIdOf)) carriers.set(id, (carriers.get(id) ?? 0) + 1);
  const isClosedByIt = (id: string) => carriers.get(id) === 1 && !open.some((request) => request.id === id);

  const taken = new Map<string, Receipt>();
  runs.forEach(({ status }, index) => {
    const followsOtherClient = !!runs[index - 1]?.kwargs?.command && !carried[index - 1]!.length;
    for (const receipt of carried[index]!) {
      const wasTaken = status === 'success' || (!followsOtherClient && isClosedByIt(requestIdOf(receipt)));
      if (wasTaken && !taken.has(keyOf(receipt))) taken.set(keyOf(receipt), receipt);
    }
  });
  return [...taken.values()];
}

/** The facts of the thread, or with `path` those of a sub-agent's transcript. */
export function factsOf(receipts: readonly Receipt[], path?: CallPath): Facts {
  return receipts
    .filter((receipt) => isSamePath(receipt.path, path))
    .reduce(
      (facts, receipt) =>
        'question' in receipt
          ? withPart(facts, receipt.messageId, receipt.question)
          : withApproval(facts, receipt.messageId, receipt.toolCallId, receipt.approval),
      NO_FACTS,
    );
}
