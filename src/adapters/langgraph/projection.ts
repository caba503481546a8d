import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import type { Interrupt } from '@langchain/langgraph-sdk';
import type { ProjectionOptions } from '../../../runtime/adapter/draft.js';
import { NO_FACTS, withApproval, withPart, type Facts } from '../../../runtime/adapter/facts.js';
import { createProjector, type Projector } from '../../../runtime/adapter/projector.js';
import { isRecord } from '../../../runtime/equal.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { InputRequestPart } from '../../../runtime/model/parts.js';
import { callsOf, draftOf, isToolMessage } from './messages.js';
import { requestsOf, type InterruptOptions, type QuestionRequest, type Request } from './requests.js';

export interface LangGraphProjectionOptions extends ProjectionOptions<BaseMessage>, InterruptOptions {}

/** The fields of a `StreamController`'s snapshot, or of `useStream`'s result, that the projection reads. */
export interface LangGraphState {
  readonly messages: readonly BaseMessage[];
  readonly interrupts?: readonly Interrupt[];
  readonly isLoading?: boolean;
}

export function createLangGraphProjector(): Projector<BaseMessage> {
  return createProjector({ draft: draftOf });
}

export function questionPart({ id, question }: QuestionRequest, revision: number): InputRequestPart & { id: string } {
  return { ...question, type: 'input-request', id: `${id}:${revision}`, requestId: id, revision, state: 'pending' };
}

export function withPending(facts: Facts, requests: readonly Request[], revision: number): Facts {
  return requests.reduce(
    (known, request) =>
      'question' in request
        ? withPart(known, request.messageId, questionPart(request, revision))
        : withApproval(known, request.messageId, request.toolCallId, { id: request.id, state: 'pending' }),
    facts,
  );
}

/** A rejection is stored as a failed tool message. Only the reviewer's mark on it tells the two apart. */
export function withDenials(facts: Facts, messages: readonly BaseMessage[]): Facts {
  const callers = new Map<string | undefined, string>();
  for (const message of messages) {
    for (const { id } of callsOf(message)) callers.set(id, message.id!);
    if (!isToolMessage(message)) continue;
    const { lc_source: source, lc_data: data } = message.additional_kwargs ?? {};
    if (source !== 'hitl_interrupt_decision' || !isRecord(data) || data.decision !== 'reject') continue;
    const { tool_call_id: callId } = message;
    const caller = callers.get(callId);
    if (caller && facts.get(caller)?.approvals?.get(callId)?.state !== 'denied')
      facts = withApproval(facts, caller, callId, { id: callId, state: 'denied' });
  }
  return facts;
}

/** An empty reply to show the questions of a graph that asks before it has said anything. */
export function carriersOf(messages: readonly BaseMessage[], requests: readonly Request[]): BaseMessage[] {
  const bare = requests.find(({ messageId }) => !messages.some((message) => message?.id === messageId));
  return bare ? [new AIMessage({ id: bare.messageId, content: [] })] : [];
}

export function projectLangGraph(
  { messages, interrupts = [], isLoading }: LangGraphState,
  options: LangGraphProjectionOptions = {},
): readonly ChatMessage[] {
  const requests = requestsOf(messages, interrupts, options);
  const facts = withPending(withDenials(NO_FACTS, messages), requests, 0);
  const shown = [...messages, ...carriersOf(messages, requests)];
  return createLangGraphProjector()(shown, { running: isLoading, facts }, options);
}
