// What an interrupt asks of the reader, and how their response is written for the server.

import { withEdits } from '../../../../runtime/adapter/tools.js';
import { isRecord } from '../../../../runtime/equal.js';
import type { ToolApprovalDecision } from '../../../../runtime/model/commands.js';
import type { InputRequestPart, InputValues, ToolApproval, ToolPart } from '../../../../runtime/model/parts.js';
import { recordAt } from './content.js';
import { serverIdOf } from './repeated-ids.js';
import { fieldsOf, payloadOf, type Schema } from './schema.js';

/** The AG-UI protocol's pause, which TanStack AI uses too. */
export interface Interrupt {
  readonly id: string;
  readonly reason: string;
  readonly message?: string;
  readonly toolCallId?: string;
  /** The sub-agent that asks. */
  readonly subagentRunId?: string;
  readonly responseSchema?: Schema;
  readonly expiresAt?: string;
  readonly metadata?: Readonly<Record<string, unknown>>;
}

export type Decision = Pick<ToolApprovalDecision, 'approved' | 'reason' | 'input'>;

/** A request for a yes or a no on a call. */
export interface ApprovalAsk {
  readonly isAbout: (call: ToolPart) => boolean;
  readonly detailsFor: (call: ToolPart) => Pick<ToolApproval, 'description' | 'editable' | 'takesReason'>;
  readonly encode: (decision: Decision, input: unknown) => unknown;
}

/** One thing that an interrupt asks. It is an approval if it has one and its call is on screen, and otherwise a question. */
export interface Ask {
  readonly id: string;
  readonly question: Pick<InputRequestPart, 'prompt' | 'fields'>;
  readonly encode: (values: InputValues) => unknown;
  readonly approval?: ApprovalAsk;
}

export interface Reading {
  readonly asks: readonly Ask[];
  /** For an interrupt that takes several responses in one payload. */
  readonly join?: (payloads: readonly unknown[]) => unknown;
}

/** What Agent Framework, Strands and TanStack AI put in every approval's `message`. It only repeats the card. */
const STOCK_MESSAGE = /^(Approve (running|call to) \S+\?|Approval required to run \S+)$/;

interface ApprovalTerms extends Pick<ApprovalAsk, 'encode'> {
  readonly takesReason: boolean;
  readonly isEditable: (argumentName: string) => boolean;
}

/** The approval of the call that an interrupt names. */
export function approvalOf(
  { toolCallId, message }: Interrupt,
  { encode, takesReason, isEditable }: ApprovalTerms,
): ApprovalAsk {
  return {
    isAbout: (call) => serverIdOf(call.toolCallId) === toolCallId,
    detailsFor({ input }) {
      const editable = Object.keys(recordAt(input)).filter(isEditable);
      const isWarning = !!message && !STOCK_MESSAGE.test(message);
      return {
        ...(isWarning && { description: message }),
        ...(editable.length > 0 && { editable }),
        ...(!takesReason && { takesReason }),
      };
    },
    encode,
  };
}

/** The interrupt as one request, whose question is a form for its schema. */
export function readingOf({ id, message, reason, responseSchema }: Interrupt, approval?: ApprovalAsk): Reading {
  const question = { prompt: message ?? reason, ...(responseSchema && { fields: fieldsOf(responseSchema) }) };
  return { asks: [{ id, question, encode: (values) => payloadOf(responseSchema ?? {}, values), approval }] };
}

/** An interrupt may be tied to a call and still ask for something other than a yes or a no. */
function asksForApproval({ toolCallId, reason, responseSchema: schema }: Interrupt): boolean {
  if (!toolCallId) return false;
  if (!schema) return !/input/i.test(reason);
  const { properties, required, type } = schema;
  if (!isRecord(properties)) return type === 'boolean' || reason === 'tool_call';
  return 'approved' in properties && [required ?? []].flat().every((name) => name === 'approved');
}

/** Reads an interrupt as the protocol describes it. */
export function readInterrupt(interrupt: Interrupt): Reading {
  if (!asksForApproval(interrupt)) return readingOf(interrupt);
  const schema = interrupt.responseSchema ?? {};
  const properties = recordAt(schema.properties);
  const takesReason = schema.type !== 'boolean' && (schema.additionalProperties !== false || 'reason' in properties);

  function encode({ approved, reason, input: edits }: Decision, input: unknown): unknown {
    if (schema.type === 'boolean') return approved;
    return {
      approved,
      ...(reason && takesReason && { reason }),
      ...(edits && { editedArgs: withEdits(input, edits) }),
    };
  }
  return readingOf(
    interrupt,
    approvalOf(interrupt, { encode, takesReason, isEditable: () => 'editedArgs' in properties }),
  );
}
