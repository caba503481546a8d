// Microsoft Agent Framework.

import type { Message } from '@ag-ui/client';
import { usageOf } from '../../../../runtime/adapter/usage.js';
import { deepEqual } from '../../../../runtime/equal.js';
import { recordAt } from '../../shared/ag-ui-wire/content.js';
import { approvalOf, readingOf } from '../../shared/ag-ui-wire/interrupts.js';
import type { Emitter, EventMender } from './emitter.js';

/**
 * Beside its interrupt, an approval is sent as a custom event and as a call to `confirm_changes`, for clients that know no
 * interrupts. No model made that call and it never gets a result, so it is left out.
 */
function createMender(): EventMender {
  const copies = new Set<string | undefined>();
  let isCopyNext = false;

  function withoutCopies(message: Message): Message | [] {
    if (message?.role !== 'assistant' || !message.toolCalls?.some(({ id }) => copies.has(id))) return message;
    const toolCalls = message.toolCalls.filter(({ id }) => !copies.has(id));
    return toolCalls.length || message.content ? { ...message, toolCalls } : [];
  }

  return (event) => {
    const { type, name, toolCallName, toolCallId, messages } = event;
    if (isCopyNext && toolCallId && toolCallName === 'confirm_changes') copies.add(toolCallId);
    isCopyNext = type === 'CUSTOM' && name === 'function_approval_request';
    if (copies.has(toolCallId)) return [];
    if (!copies.size || !Array.isArray(messages)) return [event];
    return [{ ...event, messages: (messages as Message[]).flatMap(withoutCopies) }];
  };
}

export const agentFramework: Emitter = {
  createMender,
  /** The yes or no is `accepted`. The server takes every other field for an edited argument, so a reason cannot be sent. */
  read(interrupt) {
    const { required, properties } = interrupt.responseSchema ?? {};
    if (!interrupt.toolCallId || !deepEqual(required, ['accepted'])) return undefined;
    const approval = approvalOf(interrupt, {
      encode: ({ approved, input }) => ({ ...input, accepted: approved }),
      takesReason: false,
      isEditable: (name) => !/^(accepted|approved)$/.test(name) && name in recordAt(properties),
    });
    return readingOf(interrupt, approval);
  },
  usageIn(name, value) {
    const { input_token_count: inputTokens, output_token_count: outputTokens } = recordAt(value);
    return name === 'usage' ? usageOf({ inputTokens, outputTokens }) : undefined;
  },
};
