// Mastra's integration. A tool that suspends, or that needs approval, is named in the interrupt's metadata.

import type { Interrupt } from '@ag-ui/client';
import { deepEqual, isRecord } from '../../../../runtime/equal.js';
import { parseJson, recordAt } from '../../shared/ag-ui-wire/content.js';
import { approvalOf, readingOf, readInterrupt, type Decision } from '../../shared/ag-ui-wire/interrupts.js';
import { plainQuestion } from '../../shared/langchain-interrupts.js';
import type { Emitter, OpenCall } from './emitter.js';

const APPROVAL = 'mastra:tool_approval';
const SUSPENDED = 'mastra:tool_suspend';
/** The integration passes on nothing else of a decision, whatever the schema says. */
const YES_OR_NO = { encode: ({ approved }: Decision) => ({ approved }), takesReason: false, isEditable: () => false };

const detailsOf = ({ metadata }: Interrupt) => recordAt(metadata, 'mastra');

/** Mastra names the tool that starts a sub-agent `agent-NAME`. */
const startsSubagent = (toolName: unknown) => String(toolName).startsWith('agent-');

/** Whether `call` is the sub-agent's call that waits. Its being the only open one proves nothing, since Mastra may hold that call back. */
function isWaiting(call: OpenCall, interrupt: Interrupt): boolean {
  const { toolName, args, suspendPayload } = detailsOf(interrupt);
  if (!call.agent || call.agent !== interrupt.subagentRunId) return false;
  if (interrupt.reason === APPROVAL) return call.name === toolName && deepEqual(call.args, args);
  return call.id === `${call.agent}/${String(recordAt(suspendPayload).toolCallId)}`;
}

/**
 * When a sub-agent's tool pauses, the interrupt has the ID of the call that started the sub-agent, and yet the answer goes
 * to that tool. An approval gives the tool's name and arguments. A suspension tells only what the tool put in its payload.
 */
function reassign(interrupt: Interrupt, open: readonly OpenCall[]): Interrupt | undefined {
  const { toolCallId, reason } = interrupt;
  const { toolName, args } = detailsOf(interrupt);
  const isForAnotherTool = ({ id, name }: OpenCall) => id === toolCallId && name !== toolName && startsSubagent(name);
  const isOfSubagent =
    reason === APPROVAL ? open.some(isForAnotherTool) : reason === SUSPENDED && startsSubagent(toolName);
  if (!isOfSubagent) return undefined;
  const call = open.find((call) => isWaiting(call, interrupt));
  const message = !call && reason === APPROVAL ? plainQuestion({ tool: toolName, args }).prompt : interrupt.message;
  return { ...interrupt, toolCallId: call?.id, message };
}

export const mastra: Emitter = {
  reassign,
  read(interrupt) {
    if (interrupt.reason === APPROVAL) return readingOf(interrupt, approvalOf(interrupt, YES_OR_NO));
    if (interrupt.reason !== SUSPENDED) return undefined;
    const { suspendPayload, toolName } = detailsOf(interrupt);
    const { reason } = recordAt(suspendPayload);
    const saysNothing = isRecord(suspendPayload)
      ? Object.keys(suspendPayload).every((name) => name === 'toolCallId')
      : !suspendPayload;
    const message = saysNothing
      ? undefined
      : typeof reason === 'string'
        ? reason
        : plainQuestion(suspendPayload).prompt;
    const worded = { ...interrupt, reason: String(toolName), message: interrupt.message ?? message };
    // A tool with no schema goes on after any answer, so a card's Deny would not stop it.
    return interrupt.responseSchema ? readInterrupt(worded) : readingOf(worded);
  },
  announced(value) {
    const details = recordAt(value);
    if (details.type !== 'mastra_suspend') return undefined;
    const [toolCallId, schema] = [String(details.toolCallId), parseJson(details.resumeSchema)];
    return {
      id: `${String(details.runId)}::${toolCallId}`,
      reason: SUSPENDED,
      toolCallId,
      ...(isRecord(schema) && { responseSchema: schema }),
      metadata: { mastra: details },
    };
  },
  takesOneAnswer: ({ reason }) => reason.startsWith('mastra:'),
  command([answer]) {
    const { interrupt, payload = false } = answer!;
    const isOwn = interrupt.announced && interrupt.reason === SUSPENDED;
    return isOwn ? { resume: payload, interruptEvent: detailsOf(interrupt) } : undefined;
  },
  callOf(interrupt) {
    const { toolName: name, args } = detailsOf(interrupt);
    return typeof name === 'string' ? { name, args } : undefined;
  },
};
