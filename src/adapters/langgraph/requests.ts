import type { BaseMessage } from '@langchain/core/messages';
import type { Interrupt } from '@langchain/langgraph-sdk';
import { emptyReplyId } from '../../../runtime/adapter/facts.js';
import type { CallPath } from '../../../runtime/model/commands.js';
import type { InputValues } from '../../../runtime/model/parts.js';
import { actionQuestion, isCallOf, plainQuestion, reviewOf, takesApproval } from '../shared/langchain-interrupts.js';
import type { Action, Question } from '../shared/langchain-interrupts.js';
import { isToolMessage, marksOf, openCalls } from './messages.js';

export type { Question };

export interface InterruptOptions {
  /** Words an interrupt of your own as a question. With `fields`, the graph resumes with an object of their values. */
  readonly mapInterrupt?: (interrupt: Interrupt) => Question | undefined;
}

interface RequestBase {
  readonly id: string;
  readonly interruptId: string;
  /** The message that shows it. */
  readonly messageId: string;
  /** For a sub-agent's request: the transcript that the message is in. */
  readonly path?: CallPath;
  /** One of several actions that an interrupt wants decided together, in order. */
  readonly batched?: boolean;
}

export interface ApprovalRequest extends RequestBase {
  readonly toolCallId: string;
  readonly action: Action;
}

export interface QuestionRequest extends RequestBase {
  readonly question: Question;
  /** Turns an answer into what the graph expects. */
  readonly encode: (values: InputValues) => unknown;
}

/** One thing that an interrupt asks of a person. */
export type Request = ApprovalRequest | QuestionRequest;

/** A batch names no call IDs, so each action takes the first open call with the same name and arguments. */
export function requestsOf(
  messages: readonly BaseMessage[],
  interrupts: readonly Interrupt[],
  { mapInterrupt }: InterruptOptions,
): Request[] {
  const calls = openCalls(messages);
  // A card is found by its call's ID, so two calls that share one could take each other's decision.
  const shared = calls.filter(({ id }, index) => calls.findIndex((call) => call.id === id) < index).map(({ id }) => id);
  const reply = messages.findLast((message) => !isToolMessage(message));
  const messageId = reply?.type === 'ai' && !marksOf(reply).outside ? reply.id! : emptyReplyId(reply?.id ?? '');

  return interrupts.flatMap((interrupt): Request | Request[] => {
    if (!interrupt?.id) return [];
    const { id: interruptId, value } = interrupt;
    const base = { id: interruptId, interruptId, messageId };
    const mapped = mapInterrupt?.(interrupt);
    if (mapped) return { ...base, question: mapped, encode: (values) => (mapped.fields ? values : values.answer) };

    const review = reviewOf(value, interrupt.response_schema);
    if (!review) return { ...base, question: plainQuestion(value), encode: ({ answer }) => answer };
    return review.actions.map((action, position): Request => {
      const place = { ...base, ...(review.batched && { id: `${interruptId}:${position}`, batched: true }) };
      const index = calls.findIndex((call) => isCallOf(action, call));
      const [call] = index < 0 ? [] : calls.splice(index, 1);
      return call?.id && !shared.includes(call.id) && takesApproval(action)
        ? { ...place, messageId: call.messageId, toolCallId: call.id, action }
        : { ...place, ...actionQuestion(action) };
    });
  });
}
