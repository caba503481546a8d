import { DISCONNECTED, errorOf } from '../../../runtime/adapter/failure.js';
import { settledError } from '../../../runtime/error.js';
import type { InputAnswer, ToolApprovalDecision } from '../../../runtime/model/commands.js';
import { canWrite, unref, writeMessages, type Messages } from './binding.js';
import { isToolPart, UNDECIDED } from './draft.js';
import type { ChatObserver, ChatView } from './observer.js';
import type { AiSdkMessage, AiSdkToolPart } from './types.js';

type ToolChange = (part: AiSdkToolPart) => AiSdkToolPart;

const NO_RESULT = 'No result arrived before the next message.';

function changeTools(message: AiSdkMessage, change: ToolChange): AiSdkMessage {
  if (!Array.isArray(message?.parts)) return message;
  const before: AiSdkMessage['parts'] = message.parts;
  const parts = before.map((part) => (isToolPart(part) ? change(part) : part));
  return parts.some((part, index) => part !== before[index]) ? { ...message, parts } : message;
}

function awaitsClient({ state, providerExecuted }: AiSdkToolPart): boolean {
  return state === 'approval-requested' || (state === 'input-available' && !providerExecuted);
}

/** `streamText` refuses a history in which a call has no result, so one stopped tool would break the thread for good. */
const closeCall: ToolChange = (part) => {
  // A server on `ai` 7.1 skips such a call, but one on 7.0 does not. An error may carry only a granted approval.
  if (part.state === 'approval-requested' && !part.providerExecuted)
    return { ...part, state: 'output-error', errorText: UNDECIDED, approval: undefined };
  const responded = part.state === 'approval-responded';
  if (responded && !part.approval?.approved) return { ...part, state: 'output-denied' };
  const open = responded || (part.state === 'input-available' && !part.providerExecuted);
  return open ? { ...part, state: 'output-error', errorText: NO_RESULT } : part;
};

/**
 * Decisions and answers. The SDK's own commands may or may not continue the run, as the application's
 * `sendAutomaticallyWhen` says, and a hook's result shows too late which it was. So these write the same
 * record that the SDK would, and then continue the run themselves, exactly once.
 */
export function createResponses({ view, until, forgetOutcome }: ChatObserver) {
  /** By call ID, the calls as they were before a response that the server has not had yet. */
  const unsent = new Map<string, AiSdkToolPart>();
  /** Versions of the reply that did not come from the server. */
  const local = new WeakSet<AiSdkMessage>();
  /** The version that holds `unsent`. The application may continue the reply itself, which replaces it. */
  let written: AiSdkMessage | undefined;

  function withoutUnsent(messages: Messages): Messages {
    const restore: ToolChange = (part) => unsent.get(part.toolCallId) ?? part;
    return messages.map((message) => (message === written ? changeTools(message, restore) : message));
  }

  function withdrawUnsent(messages: Messages): Messages {
    const restored = withoutUnsent(messages);
    unsent.clear();
    return restored;
  }

  async function deliver(reply: AiSdkMessage): Promise<void> {
    const versionIn = ({ messages }: ChatView) => messages.findLast((message) => message?.id === reply.id)!;
    const sending = Promise.resolve(view().binding.sendMessage(undefined as never));
    const answered = until((now) => !local.has(versionIn(now)) || (versionIn(now) === reply && !now.running));
    await Promise.race([answered, sending.then(() => answered)]);
    const { binding, failure } = view();
    // Once the server has begun to answer, the tool may have run, and asking again could run it twice.
    const lost = unref(binding.error);
    if (!failure || versionIn(view()) !== reply || (lost as { code?: unknown })?.code === DISCONNECTED.code) {
      return unsent.clear();
    }
    forgetOutcome(reply.id);
    writeMessages(binding, withdrawUnsent);
    throw lost ?? errorOf(failure);
  }

  async function respond(toolCallId: string, state: string, change: ToolChange): Promise<void> {
    // A stream that is still open would write its own copy of the reply over the response.
    if (view().running) await until(({ running }) => !running);
    const seen = view().messages.at(-1);
    if (seen) local.add(seen);
    const reply = writeMessages(view().binding, (messages) => {
      const last = messages.at(-1);
      const call = last?.parts.filter(isToolPart).findLast((part) => part.toolCallId === toolCallId);
      if (!last || call?.state !== state) throw settledError();
      if (last !== written) unsent.clear();
      unsent.set(toolCallId, call);
      local.add(last);
      return messages.with(
        -1,
        changeTools(last, (part) => (part === call ? change(part) : part)),
      );
    }).at(-1)!;
    local.add(reply);
    written = reply;
    if (!reply.parts.filter(isToolPart).some(awaitsClient)) await deliver(reply);
  }

  return {
    withoutUnsent,
    decide: ({ toolCallId, approvalId, approved, reason }: ToolApprovalDecision) =>
      respond(toolCallId, 'approval-requested', (part) => ({
        ...part,
        state: 'approval-responded',
        approval: { ...part.approval, id: approvalId, approved, reason },
      })),
    answer: ({ requestId, values }: InputAnswer) =>
      respond(requestId, 'input-available', (part) => ({ ...part, state: 'output-available', output: values })),
    /** Leaves the history fit for the user's next message. */
    closeTurn(): void {
      const { binding, messages } = view();
      const close = (list: Messages) => list.map((message) => changeTools(message, closeCall));
      const open = unsent.size > 0 || close(messages).some((message, index) => message !== messages[index]);
      if (open && canWrite(binding)) writeMessages(binding, (current) => close(withdrawUnsent(current)));
    },
  };
}
