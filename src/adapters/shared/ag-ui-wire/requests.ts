// A client reports interrupts beside its messages, and forgets them once they are answered. So they are kept as facts.

import type { ProjectionOptions } from '../../../../runtime/adapter/draft.js';
import { createEntry } from '../../../../runtime/adapter/entries.js';
import { emptyReplyId, NO_FACTS, withApproval, withPart, type Facts } from '../../../../runtime/adapter/facts.js';
import { projectOnce, withSubagentRecords } from '../../../../runtime/adapter/projector.js';
import type { ChatMessage } from '../../../../runtime/model/message.js';
import type { InputRequestPart, ToolApproval } from '../../../../runtime/model/parts.js';
import type { ProjectedState } from '../projection.js';
import { callsIn, isPrompt, repliesIn, type Call, type Dialect, type NativeMessage } from './dialect.js';
import type { Ask, Interrupt } from './interrupts.js';

/** An interrupt as the thread shows it. */
export type Request =
  | { readonly messageId: string; readonly toolCallId: string; readonly approval: ToolApproval }
  | { readonly messageId: string; readonly question: InputRequestPart };

export interface ThreadView<Native extends NativeMessage> extends Pick<Dialect<Native>, 'projection' | 'read'> {
  readonly messages: readonly Native[];
  readonly facts: Facts;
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

/** The IDs that facts about these messages can be kept under. */
export function holderIdsOf<Native extends NativeMessage>({ messages, projection }: ThreadView<Native>): string[] {
  return ['', ...withSubagentRecords(projection, messages).map((native) => native?.id)].flatMap((id) => [
    id,
    emptyReplyId(id),
  ]);
}

/** The newest request under each ID. */
export function requestsIn<Native extends NativeMessage>(thread: ThreadView<Native>) {
  const requests = new Map<string, Request>();
  for (const messageId of holderIdsOf(thread)) {
    const { approvals = [], parts = [] } = thread.facts.get(messageId) ?? {};
    for (const [toolCallId, approval] of approvals) requests.set(approval.id, { messageId, toolCallId, approval });
    for (const part of parts)
      if (part.type === 'input-request') requests.set(part.requestId, { messageId, question: part });
  }
  return requests;
}

/**
 * The ID of the reply that takes a question or a custom event: the last one of this sub-agent, or else of the agent itself.
 * A turn with no reply gets an empty one.
 */
export function lastReplyId<Native extends NativeMessage>(
  { messages, facts, projection }: ThreadView<Native>,
  subagentRunId?: string,
): string {
  const startsTurn = (native: Native) => isPrompt(native) || !!facts.get(native?.id)?.outside;
  const isReply = (native: Native) => native?.role === 'assistant' && !!createEntry(native, 0, projection.draft).draft;
  const start = messages.findLastIndex(startsTurn);
  const replies = withSubagentRecords(projection, messages.slice(start + 1));
  const lastOf = (author?: string) => replies.findLast((native) => native?.subagentRunId === author && isReply(native));
  return (lastOf(subagentRunId) ?? lastOf(undefined))?.id ?? emptyReplyId(messages[start]?.id ?? '');
}

type PlacedAsk = Ask & Pick<Interrupt, 'subagentRunId'>;

/** The calls without a result that an approval can mean. IDs may repeat between agents, so the asker's own come first. */
function openCallsOf({ approval, subagentRunId }: PlacedAsk, calls: readonly Call[]): readonly Call[] {
  const open = calls.filter(({ part, closed }) => !closed && approval?.isAbout(part));
  const own = open.filter((call) => call.subagentRunId === subagentRunId);
  return own.length ? own : open;
}

/** Of those calls, the ones that were never asked about. */
function candidatesFor(ask: PlacedAsk, calls: readonly Call[], facts: Facts): readonly Call[] {
  const open = openCallsOf(ask, calls);
  const unasked = open.filter(({ messageId, part }) => !facts.get(messageId)?.approvals?.has(part.toolCallId));
  return unasked.length ? unasked : open;
}

/** Finds each interrupt its place. It gives `undefined` if an answer could reach another call than the one it was given for. */
export function placeInterrupts<Native extends NativeMessage>(
  interrupts: readonly Interrupt[],
  thread: ThreadView<Native>,
): Request[] | undefined {
  const { messages, facts, projection, read } = thread;
  const asks = interrupts.flatMap((interrupt) =>
    read(interrupt).asks.map((ask): PlacedAsk => ({ ...ask, subagentRunId: interrupt.subagentRunId })),
  );
  if (new Set(asks.map(({ id }) => id)).size < asks.length) return undefined;
  const inTurn = callsIn(repliesIn(messages), projection);
  const earlier = requestsIn(thread);

  function questionOf({ id, question: asked, subagentRunId }: PlacedAsk): Request {
    const before = earlier.get(id);
    const question: InputRequestPart = {
      type: 'input-request',
      requestId: id,
      revision: before && 'question' in before ? before.question.revision + 1 : 0,
      ...asked,
      state: 'pending',
    };
    return { messageId: lastReplyId(thread, subagentRunId), question };
  }

  function place(ask: PlacedAsk): Request | undefined {
    const calls = candidatesFor(ask, inTurn, facts);
    // A call that is not on screen is never offered for approval: the reader could not see its arguments.
    if (!calls.length) return questionOf(ask);
    const rivals = asks.filter((other) => openCallsOf(other, inTurn).some((call) => calls.includes(call)));
    if (new Set(calls.map(({ part }) => part.toolCallId)).size !== rivals.length || calls.length !== rivals.length)
      return undefined;
    const { messageId, part } = calls[rivals.indexOf(ask)]!;
    const approval: ToolApproval = { id: ask.id, state: 'pending', ...ask.approval!.detailsFor(part) };
    return { messageId, toolCallId: part.toolCallId, approval };
  }

  const requests = asks.map(place);
  return requests.every((request) => !!request) ? requests : undefined;
}

export interface InterruptedState<Native> extends ProjectedState<Native> {
  /** The interrupts that wait for an answer. */
  readonly interrupts?: readonly Interrupt[];
}

export function projectInterrupted<Native extends NativeMessage>(
  { projection, read }: Pick<Dialect<Native>, 'projection' | 'read'>,
  { messages, interrupts = [], running }: InterruptedState<Native>,
  options?: ProjectionOptions<Native>,
): readonly ChatMessage[] {
  const requests = placeInterrupts(interrupts, { messages, facts: NO_FACTS, projection, read }) ?? [];
  return projectOnce(projection, { messages, running, facts: requests.reduce(withRequest, NO_FACTS) }, options);
}
