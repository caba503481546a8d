import { hasResult, MISSING_RESULT } from '../../../runtime/adapter/tools.js';
import type { PageHost, ReaderResponse } from '../../../runtime/conversation/driver.js';
import { wellFormedHistory } from '../../../runtime/conversation/history.js';
import { isRequestOf, pathOf } from '../../../runtime/conversation/responses.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { partsOf, textOf } from '../../../runtime/transcript.js';

type MissingResult = PageHost<ChatMessage, unknown, object>['missingResult'];

/** The thread for a run. Each call has its outcome, apart from those that `responses` are about, which this run carries out. */
export function historyOf(
  messages: readonly ChatMessage[],
  responses: readonly ReaderResponse[],
  missingResult: MissingResult,
): ChatMessage[] {
  function mendPart(part: ChatPart, messageId: string): ChatPart | [] {
    if (part?.type === 'input-request' && part.state === 'pending') return { ...part, state: 'cancelled' };
    if (part?.type !== 'tool' || hasResult(part)) return part;
    if (responses.some((response) => response.messageId === messageId && isRequestOf(response, part))) return part;
    const leadsToResponse = (response: ReaderResponse) =>
      pathOf(response)[0]?.messageId === messageId && pathOf(response)[0]!.toolCallId === part.toolCallId;
    if (responses.some(leadsToResponse)) return part;
    if (part.state === 'input-streaming') return [];
    const error = missingResult(messageId, part.toolCallId, part.approval);
    const mayHaveRun = error === MISSING_RESULT.unknown && (part.state !== 'cancelled' || !!part.approval);
    return mayHaveRun ? { ...part, state: 'error', error } : { ...part, state: 'cancelled' };
  }

  return wellFormedHistory(messages, {
    mend(message) {
      const parts = partsOf(message).flatMap((part) => mendPart(part, message.id));
      return parts.length ? { ...message, parts } : undefined;
    },
    join(earlier, later) {
      if (earlier.actor !== 'user' || later.actor !== 'user') return undefined;
      const gap: ChatPart[] = textOf(earlier) && textOf(later) ? [{ type: 'text', text: '\n\n' }] : [];
      return { ...later, parts: [...earlier.parts, ...gap, ...later.parts] };
    },
  });
}
