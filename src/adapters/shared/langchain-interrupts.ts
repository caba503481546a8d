// What a LangGraph interrupt's value asks for, and how it is answered. It is the same over LangGraph's API and over AG-UI.

import { deepEqual, isRecord } from '../../../runtime/equal.js';
import type { InputField, InputRequestPart, InputValues, ToolApproval } from '../../../runtime/model/parts.js';
import { asList, asText } from './loose-values.js';

export type Question = Pick<InputRequestPart, 'prompt' | 'fields'>;

/** A tool call that LangChain's human-in-the-loop middleware wants reviewed. */
export interface Action {
  readonly name: string;
  readonly args: unknown;
  /** A batch names no call IDs. */
  readonly toolCallId?: string;
  readonly description?: string;
  /** The types of decision that it takes. */
  readonly allowed: readonly unknown[];
  /** The JavaScript middleware's batch spells this in camel case. */
  readonly editField: 'editedAction' | 'edited_action';
}

export interface Review {
  readonly actions: readonly Action[];
  /** The graph resumes with `{ decisions }`, in the order of the actions, and not with one decision. */
  readonly batched: boolean;
}

type Payload = Readonly<Record<string, unknown>>;

const DECISION_LABELS = { approve: 'Approve', reject: 'Deny' };
const DECISIONS = Object.keys(DECISION_LABELS) as (keyof typeof DECISION_LABELS)[];
/** The middleware's own wording of a description, which only repeats the call. */
const STOCK_WORDS = /^Tool execution requires approval(?=\n\nTool: |$)|\n\nTool: \S+\nArgs: \{[^]*$/g;

function spell(value: unknown): string {
  try {
    return JSON.stringify(value ?? null, null, 2);
  } catch {
    return 'This request could not be read.';
  }
}

function actionOf(action: Payload, allowed: readonly unknown[], editField: Action['editField']): Action {
  const description = asText(action.description)?.replace(STOCK_WORDS, '') || undefined;
  const { name, args, tool_call_id: toolCallId } = action;
  return { name: String(name), args, toolCallId: asText(toolCallId), description, allowed, editField };
}

/** The decisions that a request for one call allows are only in its schema, one alternative for each. */
function allowedBy(schema: unknown): readonly unknown[] {
  const alternatives = isRecord(schema) ? asList(schema.oneOf ?? schema.anyOf ?? [schema]) : [];
  const types = alternatives.flatMap(
    (alternative) => (alternative as { properties?: { type?: Payload } } | null)?.properties?.type?.const ?? [],
  );
  return types.length ? types : DECISIONS;
}

/** Gives `undefined` for a value that is not the middleware's. */
export function reviewOf(value: unknown, responseSchema?: unknown): Review | undefined {
  if (!isRecord(value)) return undefined;
  if (value.type === 'tool_approval')
    return { actions: [actionOf(value, allowedBy(responseSchema), 'edited_action')], batched: false };
  const configs = asList(value.reviewConfigs ?? value.review_configs).filter(isRecord);
  const actions = asList(value.actionRequests ?? value.action_requests)
    .filter(isRecord)
    .map((action) => {
      const config = configs.find((config) => (config.actionName ?? config.action_name) === action.name);
      const allowed = config ? asList(config.allowedDecisions ?? config.allowed_decisions) : DECISIONS;
      return actionOf(action, allowed, value.actionRequests ? 'editedAction' : 'edited_action');
    });
  return actions.length ? { actions, batched: true } : undefined;
}

/** An approval card has both buttons, so it cannot stand for an action that takes only one of them. */
export function takesApproval({ allowed }: Action): boolean {
  return DECISIONS.every((decision) => allowed.includes(decision));
}

export function isCallOf(action: Action, call: { id?: string; name: string; args: unknown }): boolean {
  return (action.toolCallId ?? call.id) === call.id && call.name === action.name && deepEqual(call.args, action.args);
}

/** What an action's approval has besides its ID and its state. */
export function approvalDetailsOf({ description, allowed, args }: Action) {
  const editable = allowed.includes('edit') && isRecord(args) ? Object.keys(args) : [];
  return { ...(description && { description }), ...(editable.length > 0 && { editable }) };
}

/** `input` has the arguments that the reader changed. */
export function decisionFor(
  { name, args, editField }: Action,
  { approved, reason, input }: Pick<ToolApproval, 'reason'> & { readonly approved: boolean; readonly input?: object },
): object {
  if (!approved) return { type: 'reject', ...(reason && { message: reason }) };
  return input ? { type: 'edit', [editField]: { name, args: { ...(args as object), ...input } } } : { type: 'approve' };
}

/** Asks about an action that cannot be tied to a call, or that does not take both decisions. */
export function actionQuestion({ name, args, description, allowed }: Action) {
  const offered = DECISIONS.filter((decision) => allowed.includes(decision));
  const field: InputField = {
    name: 'answer',
    type: 'choice',
    required: true,
    options: offered.map((value) => ({ value, label: DECISION_LABELS[value] })),
    allowOther: allowed.includes('respond'),
  };
  const prompt = `${description ? `${description}\n\n` : ''}${name}: ${spell(args)}`;
  return {
    question: { prompt, fields: [field] } satisfies Question,
    encode: ({ answer }: InputValues): unknown =>
      offered.some((decision) => decision === answer) ? { type: answer } : { type: 'respond', message: answer },
  };
}

/** Words a value of the application's own as a question. */
export function plainQuestion(value: unknown): Question {
  const payload: Payload = isRecord(value) ? value : { question: value };
  const words = [payload.question, payload.prompt, payload.message].find((text) => typeof text === 'string');
  const options = asList(payload.options).flatMap((value) => (typeof value === 'string' ? { value } : []));
  return {
    prompt: words ?? spell(value),
    ...(options.length > 0 && { fields: [{ name: 'answer', type: 'choice', required: true, options }] }),
  };
}
