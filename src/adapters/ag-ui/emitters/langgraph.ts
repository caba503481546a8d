// The LangGraph integrations, in Python and in JavaScript.

import type { Interrupt } from '@ag-ui/client';
import { createId } from '../../../../runtime/id.js';
import { recordAt } from '../../shared/ag-ui-wire/content.js';
import { readInterrupt, type Ask, type Reading } from '../../shared/ag-ui-wire/interrupts.js';
import { serverIdOf } from '../../shared/ag-ui-wire/repeated-ids.js';
import {
  actionQuestion,
  approvalDetailsOf,
  decisionFor,
  isCallOf,
  plainQuestion,
  reviewOf,
  takesApproval,
  type Action,
} from '../../shared/langchain-interrupts.js';
import type { Emitter } from './emitter.js';

/** Begins the ID that the page gives an interrupt which came without one. */
const UNNAMED = 'unnamed:';

const isLangGraphs = ({ metadata }: Interrupt) => 'raw' in recordAt(metadata, 'langgraph');

function askOf(action: Action, id: string): Ask {
  const approval: Ask['approval'] = {
    isAbout: ({ toolCallId, toolName, input }) =>
      isCallOf(action, { id: serverIdOf(toolCallId), name: toolName, args: input ?? {} }),
    detailsFor: () => approvalDetailsOf(action),
    encode: (decision) => decisionFor(action, decision),
  };
  return { id, ...actionQuestion(action), ...(takesApproval(action) && { approval }) };
}

function read(interrupt: Interrupt): Reading | undefined {
  if (!isLangGraphs(interrupt)) return undefined;
  const { id, toolCallId, responseSchema } = interrupt;
  const { raw } = recordAt(interrupt.metadata, 'langgraph');
  const review = reviewOf(raw, responseSchema);
  if (review?.batched) {
    const asks = review.actions.map((action, index) => askOf(action, `${id}:${index}`));
    return { asks, join: (decisions) => ({ decisions }) };
  }
  if (review) return { asks: [askOf(review.actions[0]!, id)] };
  const question = plainQuestion(raw);
  if (toolCallId || responseSchema) return readInterrupt({ message: question.prompt, ...interrupt });
  return { asks: [{ id, question, encode: ({ answer }) => answer }] };
}

export const langGraph: Emitter = {
  read,
  /** The event's value is the graph's own, so any value may be LangGraph's. The raw event is LangGraph's record of it. */
  announced(value, rawEvent) {
    const record = recordAt(rawEvent);
    const raw = record.value ?? value ?? null;
    const fields = { ...record, ...recordAt(raw) };
    const toolCallId = fields.toolCallId ?? fields.tool_call_id;
    const responseSchema = fields.responseSchema ?? fields.response_schema;
    return {
      id: typeof record.id === 'string' ? record.id : UNNAMED + createId(),
      reason: typeof fields.reason === 'string' ? fields.reason : 'langgraph:interrupt',
      ...(typeof toolCallId === 'string' && { toolCallId }),
      ...(!!responseSchema && { responseSchema: recordAt(responseSchema) }),
      metadata: { langgraph: { raw } },
    };
  },
  takesOneAnswer: (interrupt) => interrupt.id.startsWith(UNNAMED),
  /**
   * The integration gives one `resume` entry to whichever interrupt waits, so one that is sent again could answer the next.
   * It wraps several in a value that LangGraph cannot route. A command names each interrupt, and is passed on as it is.
   */
  command(answers, again) {
    const { interrupt: first } = answers[0]!;
    if (!isLangGraphs(first) || !(again || first.announced || answers.length > 1)) return undefined;
    const values = answers.map(({ interrupt: { id }, payload }) => {
      return [id, payload === undefined ? { __agui_cancelled__: true, interrupt_id: id } : payload] as const;
    });
    return { resume: first.id.startsWith(UNNAMED) ? values[0]![1] : Object.fromEntries(values) };
  },
};
