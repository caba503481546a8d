import type { MessageDraft } from '../../../../runtime/adapter/draft.js';
import { withApproval, withPart, type Facts } from '../../../../runtime/adapter/facts.js';
import { isRecord } from '../../../../runtime/equal.js';
import type { InputRequestPart, InputValues, ToolApproval } from '../../../../runtime/model/parts.js';
import { fieldsOf, type Schema } from './schema.js';

/** The AG-UI protocol's pause, which TanStack AI uses too. */
export interface Interrupt {
  readonly id: string;
  readonly reason: string;
  readonly message?: string;
  readonly toolCallId?: string;
  readonly responseSchema?: Schema;
  readonly expiresAt?: string;
}

/** An interrupt and its place in the transcript. It is an approval if it has a `toolCallId`, or else a question. */
export interface Request {
  readonly interrupt: Interrupt;
  readonly messageId: string;
  readonly toolCallId?: string;
  readonly revision: number;
}

export type Outcome =
  | { readonly type: 'pending' | 'withdrawn' | 'cancelled' | 'expired' }
  | { readonly type: 'decided'; readonly approved: boolean; readonly reason?: string }
  | { readonly type: 'answered'; readonly values?: InputValues; readonly payload: unknown };

export function isExpired({ expiresAt }: Interrupt): boolean {
  return expiresAt !== undefined && Date.parse(expiresAt) <= Date.now();
}

/** An interrupt may be tied to a call and still ask for something other than a yes or a no. */
function asksForApproval({ reason, responseSchema: schema }: Interrupt): boolean {
  if (!schema) return !/input/i.test(reason);
  const { properties, required, type } = schema;
  if (!isRecord(properties)) return type === 'boolean' || reason === 'tool_call';
  return 'approved' in properties && [required ?? []].flat().every((name) => name === 'approved');
}

export function hasCall(draft: MessageDraft | undefined, toolCallId: string): boolean {
  return !!draft?.parts.some((part) => part?.type === 'tool' && part.toolCallId === toolCallId);
}

/** The revision of the question that is still open under this ID, or else the next one. */
function revisionOf(facts: Facts, requestId: string): number {
  const asked = [...facts.values()]
    .flatMap(({ parts = [] }) => parts)
    .filter((part): part is InputRequestPart => part.type === 'input-request' && part.requestId === requestId);
  return asked.find(({ state }) => state === 'pending')?.revision ?? asked.length;
}

export interface Places {
  /** The ID of the message that holds a call. */
  readonly holderOf: (toolCallId: string) => string | undefined;
  /** The ID of the reply that takes a question. */
  readonly reply: () => string;
}

export function placeRequest(interrupt: Interrupt, facts: Facts, { holderOf, reply }: Places): Request {
  const { toolCallId } = interrupt;
  // A call that is not on screen is never offered for approval: the reader could not see its arguments.
  const holder = toolCallId && asksForApproval(interrupt) ? holderOf(toolCallId) : undefined;
  if (holder) return { interrupt, messageId: holder, toolCallId, revision: 0 };
  return { interrupt, messageId: reply(), revision: revisionOf(facts, interrupt.id) };
}

function approvalOf(id: string, outcome: Outcome): ToolApproval | undefined {
  switch (outcome.type) {
    case 'pending':
      return { id, state: 'pending' };
    case 'decided':
      return { id, state: outcome.approved ? 'approved' : 'denied', ...(outcome.reason && { reason: outcome.reason }) };
    // The server reports a call that it did not run as an ordinary result, which must not read as a success.
    case 'cancelled':
      return { id, state: 'denied', automatic: true };
    case 'expired':
      return { id, state: 'denied', automatic: true, reason: 'The request expired.' };
    default:
      return undefined;
  }
}

export function withOutcome(facts: Facts, request: Request, outcome: Outcome): Facts {
  const { interrupt, messageId, toolCallId, revision } = request;
  if (toolCallId) return withApproval(facts, messageId, toolCallId, approvalOf(interrupt.id, outcome));
  return withPart(facts, messageId, {
    type: 'input-request',
    id: `${interrupt.id}:${revision}`,
    requestId: interrupt.id,
    revision,
    prompt: interrupt.message ?? interrupt.reason,
    ...(interrupt.responseSchema && { fields: fieldsOf(interrupt.responseSchema) }),
    state: outcome.type === 'pending' || outcome.type === 'answered' ? outcome.type : 'cancelled',
    ...(outcome.type === 'answered' && outcome.values && { values: outcome.values }),
  });
}
