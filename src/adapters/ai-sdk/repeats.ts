// The SDK writes over whatever has the same ID, and `streamText` runs the last call that has an approval's ID.
// So each repeated ID is made unique before the SDK sees it.

import type { UIMessageChunk } from 'ai';
import { freeId } from '../../../runtime/conversation/ids.js';
import { deepEqual } from '../../../runtime/equal.js';
import type { Messages } from './binding.js';
import { callsOf, draftTool } from './draft.js';
import type { AiSdkMessage } from './types.js';

interface Call {
  readonly id: string;
  /** The tool and its arguments, once they are whole. */
  request?: readonly [toolName: string, input: unknown];
  asked?: boolean;
  hasResult?: boolean;
}

/** Makes the function that renames one run's chunks. It gives nothing for a chunk that says only what is known. */
export function createRenamer(messages: Messages, continued: AiSdkMessage | undefined) {
  /** By the ID that the server uses, the calls that have had it. */
  const calls = new Map<string, Call[]>();
  const callIds = new Set<string>();
  const approvalIds = new Set<string>();
  /** By the ID that the server uses, the latest approval's own. */
  const approvals = new Map<string, string>();
  /** The calls of the current step, which the server may take back. */
  let step: (readonly [serverId: string, call: Call])[] = [];
  let messageId = continued?.id;

  function add(serverId: string, known: Omit<Call, 'id'> = {}): Call {
    const call = { ...known, id: freeId(serverId, (id) => callIds.has(id)) };
    callIds.add(call.id);
    calls.set(serverId, [...(calls.get(serverId) ?? []), call]);
    step.push([serverId, call]);
    return call;
  }

  for (const part of callsOf(continued)) {
    const { toolCallId, toolName, input, approval } = draftTool(part);
    add(toolCallId, { request: [toolName, input], asked: !!approval, hasResult: part.state.startsWith('output-') });
    if (approval) approvalIds.add(approval.id);
  }
  step = [];

  /** The first call with this ID that the chunk can be about, or else the last. */
  function find(serverId: string, fits: (call: Call) => unknown): Call | undefined {
    const named = calls.get(serverId);
    return named?.find(fits) ?? named?.at(-1);
  }

  function resetStep(): void {
    for (const [serverId, call] of step.splice(0)) {
      callIds.delete(call.id);
      calls.set(
        serverId,
        calls.get(serverId)!.filter((other) => other !== call),
      );
    }
  }

  return (chunk: UIMessageChunk): UIMessageChunk | undefined => {
    switch (chunk.type) {
      case 'start':
        if (!messageId && typeof chunk.messageId === 'string' && chunk.messageId)
          messageId = freeId(chunk.messageId, (id) => messages.some((message) => message?.id === id));
        return { ...chunk, messageId };
      case 'start-step':
        step = [];
        return chunk;
      case 'reset-step':
        resetStep();
        return chunk;
      case 'tool-input-start':
        return { ...chunk, toolCallId: add(chunk.toolCallId).id };
      case 'tool-input-delta':
        return { ...chunk, toolCallId: calls.get(chunk.toolCallId)?.at(-1)?.id ?? chunk.toolCallId };
      case 'tool-input-available':
      case 'tool-input-error': {
        const request = [chunk.toolName, chunk.input] as const;
        const known = find(chunk.toolCallId, (call) => !call.request);
        const failed = chunk.type === 'tool-input-error';
        const isKnown = known?.request && !known.hasResult && deepEqual(known.request, request);
        if (isKnown && !failed) return undefined;
        const call = known && (isKnown || !known.request) ? known : add(chunk.toolCallId);
        Object.assign(call, { request, hasResult: failed });
        return { ...chunk, toolCallId: call.id };
      }
      case 'tool-approval-request': {
        // A request follows its call at once, or comes with the others at the end of the step.
        const call = find(chunk.toolCallId, ({ asked, hasResult }) => !asked && !hasResult);
        if (!call) return chunk;
        if (call.asked && approvals.has(chunk.approvalId)) return undefined;
        const approvalId = freeId(chunk.approvalId, (id) => approvalIds.has(id));
        call.asked = true;
        approvalIds.add(approvalId);
        approvals.set(chunk.approvalId, approvalId);
        return { ...chunk, toolCallId: call.id, approvalId };
      }
      case 'tool-approval-response':
        return { ...chunk, approvalId: approvals.get(chunk.approvalId) ?? chunk.approvalId };
      case 'tool-output-available':
      case 'tool-output-error':
      case 'tool-output-denied': {
        const call = find(chunk.toolCallId, ({ hasResult }) => !hasResult);
        if (!call) return chunk;
        call.hasResult = !('preliminary' in chunk && chunk.preliminary);
        return { ...chunk, toolCallId: call.id };
      }
      default:
        return chunk;
    }
  };
}
