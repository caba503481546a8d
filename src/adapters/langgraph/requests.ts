import type { BaseMessage } from '@langchain/core/messages';
import type { Interrupt } from '@langchain/langgraph-sdk';
import { emptyReplyId } from '../../../runtime/adapter/facts.js';
import { deepEqual, isRecord } from '../../../runtime/equal.js';
import type { InputField, InputRequestPart, InputValues } from '../../../runtime/model/parts.js';
import { isToolMessage, marksOf, openCalls } from './messages.js';

export type Question = Pick<InputRequestPart, 'prompt' | 'fields'>;

export interface InterruptOptions {
  /** Words an interrupt of your own as a question. With `fields`, the graph resumes with an object of their values. */
  readonly mapInterrupt?: (interrupt: Interrupt) => Question | undefined;
}

interface RequestBase {
  readonly id: string;
  readonly interruptId: string;
  /** The message that shows it. */
  readonly messageId: string;
  /** One of several actions that an interrupt wants decided together, in order. */
  readonly batched?: boolean;
}

export interface ApprovalRequest extends RequestBase {
  readonly toolCallId: string;
}

export interface QuestionRequest extends RequestBase {
  readonly question: Question;
  /** Turns an answer into what the graph expects. */
  readonly encode: (values: InputValues) => unknown;
}

/** One thing that an interrupt asks of a person. */
export type Request = ApprovalRequest | QuestionRequest;

type Payload = Readonly<Record<string, unknown>>;

const DECISION_LABELS = { approve: 'Approve', reject: 'Deny' };
const DECISIONS = Object.keys(DECISION_LABELS) as (keyof typeof DECISION_LABELS)[];

const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

function spell(value: unknown): string {
  try {
    return JSON.stringify(value ?? null, null, 2);
  } catch {
    return 'This request could not be read.';
  }
}

/** Asks about an action that cannot be tied to a call, or that does not take both decisions. */
function actionQuestion(action: Payload, allowed: readonly unknown[]): Pick<QuestionRequest, 'question' | 'encode'> {
  const offered = DECISIONS.filter((decision) => allowed.includes(decision));
  const field: InputField = {
    name: 'answer',
    type: 'choice',
    required: true,
    options: offered.map((value) => ({ value, label: DECISION_LABELS[value] })),
    allowOther: allowed.includes('respond'),
  };
  return {
    question: { prompt: `${String(action.name)}: ${spell(action.args)}`, fields: [field] },
    encode: ({ answer }) =>
      offered.some((decision) => decision === answer) ? { type: answer } : { type: 'respond', message: answer },
  };
}

function plainQuestion(value: unknown): Question {
  const payload: Payload = isRecord(value) ? value : { question: value };
  const words = [payload.question, payload.prompt, payload.message].find((text) => typeof text === 'string');
  const options = listOf(payload.options).flatMap((value) => (typeof value === 'string' ? { value } : []));
  return {
    prompt: words ?? spell(value),
    ...(options.length > 0 && { fields: [{ name: 'answer', type: 'choice', required: true, options }] }),
  };
}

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

    function actionRequest(action: Payload, allowed: readonly unknown[], place: Partial<RequestBase>): Request {
      const index = calls.findIndex(
        ({ id, name, args }) =>
          (action.tool_call_id ?? id) === id && name === action.name && deepEqual(args, action.args),
      );
      const [call] = index < 0 ? [] : calls.splice(index, 1);
      return call?.id && !shared.includes(call.id) && DECISIONS.every((decision) => allowed.includes(decision))
        ? { ...base, ...place, messageId: call.messageId, toolCallId: call.id }
        : { ...base, ...place, ...actionQuestion(action, allowed) };
    }

    const payload: Payload = isRecord(value) ? value : {};
    if (payload.type === 'tool_approval') return actionRequest(payload, DECISIONS, {});
    const actions = listOf(payload.actionRequests ?? payload.action_requests).filter(isRecord);
    if (!actions.length) return { ...base, question: plainQuestion(value), encode: ({ answer }) => answer };
    const configs = listOf(payload.reviewConfigs ?? payload.review_configs).filter(isRecord);
    return actions.map((action, index) => {
      const config = configs.find((config) => (config.actionName ?? config.action_name) === action.name);
      const allowed = config ? listOf(config.allowedDecisions ?? config.allowed_decisions) : DECISIONS;
      return actionRequest(action, allowed, { id: `${interruptId}:${index}`, batched: true });
    });
  });
}
