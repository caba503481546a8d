// A client reports interrupts beside its messages, and forgets them once they are answered. So they are kept as facts.

import type { ProjectionOptions } from '../../../../runtime/adapter/draft.js';
import { createEntry } from '../../../../runtime/adapter/entries.js';
import { emptyReplyId, NO_FACTS, withApproval, withPart, type Facts } from '../../../../runtime/adapter/facts.js';
import { projectOnce, type ProjectorDefinition } from '../../../../runtime/adapter/projector.js';
import { isRecord } from '../../../../runtime/equal.js';
import type { ChatMessage } from '../../../../runtime/model/message.js';
import type { InputRequestPart, ToolApproval } from '../../../../runtime/model/parts.js';
import type { ProjectedState } from '../projection.js';
import { callsIn, isPrompt, serverIdOf, type Call, type NativeMessage } from './dialect.js';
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

/** An interrupt as the thread shows it. */
export type Request =
  | { readonly messageId: string; readonly toolCallId: string; readonly approval: ToolApproval }
  | { readonly messageId: string; readonly question: InputRequestPart };

export interface ThreadView<Native> {
  readonly messages: readonly Native[];
  readonly facts: Facts;
  readonly projection: ProjectorDefinition<Native>;
}

export function isPending(request: Request | undefined): boolean {
  return !!request && ('approval' in request ? request.approval : request.question).state === 'pending';
}

export function withRequest(facts: Facts, request: Request): Facts {
  if ('approval' in request) return withApproval(facts, request.messageId, request.toolCallId, request.approval);
  const { question } = request;
  return withPart(facts, request.messageId, { ...question, id: `${question.requestId}:${question.revision}` });
}

/** For a request that the server no longer waits on. */
export function withoutRequest(facts: Facts, request: Request): Facts {
  if ('approval' in request) return withApproval(facts, request.messageId, request.toolCallId, undefined);
  return withRequest(facts, { ...request, question: { ...request.question, state: 'cancelled' } });
}

/** The newest request under each interrupt ID. */
export function requestsIn({ messages, facts }: Omit<ThreadView<NativeMessage>, 'projection'>) {
  const requests = new Map<string, Request>();
  for (const messageId of ['', ...messages.map((native) => native?.id)].flatMap((id) => [id, emptyReplyId(id)])) {
    const { approvals = [], parts = [] } = facts.get(messageId) ?? {};
    for (const [toolCallId, approval] of approvals) requests.set(approval.id, { messageId, toolCallId, approval });
    for (const part of parts)
      if (part.type === 'input-request') requests.set(part.requestId, { messageId, question: part });
  }
  return requests;
}

/** The ID of the reply that takes a question or a custom event. A turn with no reply gets an empty one. */
export function lastReplyId<Native extends NativeMessage>({ messages, facts, projection }: ThreadView<Native>): string {
  const startsTurn = (native: Native) => isPrompt(native) || !!facts.get(native?.id)?.outside;
  const isReply = (native: Native) => native?.role === 'assistant' && !!createEntry(native, 0, projection.draft).draft;
  const last = messages.findLast((native) => startsTurn(native) || isReply(native));
  return last && !startsTurn(last) ? last.id : emptyReplyId(last?.id ?? '');
}

/** An interrupt may be tied to a call and still ask for something other than a yes or a no. */
function asksForApproval({ toolCallId, reason, responseSchema: schema }: Interrupt): boolean {
  if (!toolCallId) return false;
  if (!schema) return !/input/i.test(reason);
  const { properties, required, type } = schema;
  if (!isRecord(properties)) return type === 'boolean' || reason === 'tool_call';
  return 'approved' in properties && [required ?? []].flat().every((name) => name === 'approved');
}

/** The calls that an interrupt can mean by this ID: those without a result, and of them the ones that were never asked about. */
function candidatesFor(serverId: string | undefined, calls: readonly Call[], facts: Facts): readonly Call[] {
  const open = calls.filter(({ part, closed }) => !closed && serverIdOf(part.toolCallId) === serverId);
  const unasked = open.filter(({ messageId, part }) => !facts.get(messageId)?.approvals?.has(part.toolCallId));
  return unasked.length ? unasked : open;
}

/** Finds each interrupt its place. It gives `undefined` if an answer could reach another call than the one it was given for. */
export function placeInterrupts<Native extends NativeMessage>(
  interrupts: readonly Interrupt[],
  thread: ThreadView<Native>,
): Request[] | undefined {
  if (new Set(interrupts.map(({ id }) => id)).size < interrupts.length) return undefined;
  const { messages, facts, projection } = thread;
  const inTurn = callsIn(messages.slice(messages.findLastIndex(isPrompt) + 1), projection);
  const earlier = requestsIn(thread);

  function questionOf({ id, message, reason, responseSchema }: Interrupt): Request {
    const before = earlier.get(id);
    const question: InputRequestPart = {
      type: 'input-request',
      requestId: id,
      revision: before && 'question' in before ? before.question.revision + 1 : 0,
      prompt: message ?? reason,
      ...(responseSchema && { fields: fieldsOf(responseSchema) }),
      state: 'pending',
    };
    return { messageId: lastReplyId(thread), question };
  }

  function place(interrupt: Interrupt): Request | undefined {
    const calls = asksForApproval(interrupt) ? candidatesFor(interrupt.toolCallId, inTurn, facts) : [];
    // A call that is not on screen is never offered for approval: the reader could not see its arguments.
    if (!calls.length) return questionOf(interrupt);
    const rivals = interrupts.filter((other) => other.toolCallId === interrupt.toolCallId && asksForApproval(other));
    if (new Set(calls.map(({ part }) => part.toolCallId)).size !== rivals.length || calls.length !== rivals.length)
      return undefined;
    const { messageId, part } = calls[rivals.indexOf(interrupt)]!;
    return { messageId, toolCallId: part.toolCallId, approval: { id: interrupt.id, state: 'pending' } };
  }

  const requests = interrupts.map(place);
  return requests.every((request) => !!request) ? requests : undefined;
}

export interface InterruptedState<Native> extends ProjectedState<Native> {
  /** The interrupts that wait for an answer. */
  readonly interrupts?: readonly Interrupt[];
}

export function projectInterrupted<Native extends NativeMessage>(
  projection: ProjectorDefinition<Native>,
  { messages, interrupts = [], running }: InterruptedState<Native>,
  options?: ProjectionOptions<Native>,
): readonly ChatMessage[] {
  const requests = placeInterrupts(interrupts, { messages, facts: NO_FACTS, projection }) ?? [];
  return projectOnce(projection, { messages, running, facts: requests.reduce(withRequest, NO_FACTS) }, options);
}
