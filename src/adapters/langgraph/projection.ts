import type { BaseMessage } from '@langchain/core/messages';
import type { Interrupt } from '@langchain/langgraph-sdk';
import type { ProjectionOptions } from '../../../runtime/adapter/draft.js';
import { NO_FACTS, withApproval, withFacts, withPart, type Facts } from '../../../runtime/adapter/facts.js';
import { projectOnce, type ProjectorDefinition } from '../../../runtime/adapter/projector.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { approvalDetailsOf } from '../shared/langchain-interrupts.js';
import { callsOf, draftOf, endingOf, isReply, isToolMessage, marksOf } from './messages.js';
import { requestsOf, type InterruptOptions, type Request } from './requests.js';
import { storedApproval } from './reviews.js';

export interface LangGraphProjectionOptions extends ProjectionOptions<BaseMessage>, InterruptOptions {}

/** The fields of a `StreamController`'s snapshot, or of `useStream`'s result, that the projection reads. */
export interface LangGraphState {
  readonly messages: readonly BaseMessage[];
  readonly interrupts?: readonly Interrupt[];
  readonly isLoading?: boolean;
}

export const definition: ProjectorDefinition<BaseMessage> = { draft: draftOf };

/** `revisionOf` counts how often an interrupt has been answered, because a node that asks twice reuses its ID. */
export function withPending(facts: Facts, requests: readonly Request[], revisionOf: (id: string) => number): Facts {
  return requests.reduce((known, request) => {
    const { id, messageId } = request;
    if (!('question' in request))
      return withApproval(known, messageId, request.toolCallId, {
        id,
        state: 'pending',
        ...approvalDetailsOf(request.action),
      });
    const revision = revisionOf(request.interruptId);
    const part = { type: 'input-request', id: `${id}:${revision}`, requestId: id, revision } as const;
    return withPart(known, messageId, { ...request.question, ...part, state: 'pending' });
  }, facts);
}

/** Adds what messages say about others: denials, edits, and how a turn ended. `isOpen` means that the last turn may go on. */
export function withStoredFacts(
  facts: Facts,
  messages: readonly BaseMessage[],
  isOpen: boolean,
  editsSent: readonly unknown[] = [],
): Facts {
  const callers = new Map<string | undefined, string>();
  let turn: BaseMessage[] = [];

  function endTurn(): void {
    const last = turn.at(-1);
    const known = last && facts.get(last.id!);
    if (last && !known?.ending && !known?.parts && !endingOf(last).ending && !turn.some(isReply))
      facts = withFacts(facts, last.id!, { ending: 'empty' });
    turn = [];
  }

  for (const message of messages) {
    const { ended, outside } = marksOf(message);
    if (ended?.messageId) facts = withFacts(facts, ended.messageId, { ending: ended.ending });
    if (message?.type === 'human') endTurn();
    else if (message?.type === 'ai' && !outside) turn.push(message);

    for (const { id } of callsOf(message)) callers.set(id, message.id!);
    if (!isToolMessage(message)) continue;
    const { tool_call_id: callId } = message;
    const caller = callers.get(callId);
    const stored = storedApproval(message, editsSent);
    if (!caller || !stored) continue;
    // The decision that the graph took may be another tab's, so this page's receipt stays only where it agrees.
    const receipt = facts.get(caller)?.approvals?.get(callId);
    facts = withApproval(
      facts,
      caller,
      callId,
      receipt?.state === stored.state ? { ...stored, ...receipt, input: stored.input } : stored,
    );
  }
  if (!isOpen) endTurn();
  return facts;
}

export function projectLangGraph(
  { messages, interrupts = [], isLoading = false }: LangGraphState,
  options: LangGraphProjectionOptions = {},
): readonly ChatMessage[] {
  const pending = withPending(NO_FACTS, requestsOf(messages, interrupts, options), () => 0);
  const facts = withStoredFacts(pending, messages, isLoading);
  return projectOnce(definition, { messages, running: isLoading, facts }, options);
}
