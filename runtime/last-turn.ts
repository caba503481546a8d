// What the end of a thread waits for. These are apart from `transcript.ts`, which is in the first load.

import type { ChatMessage } from './model/message.js';
import type { ChatPart } from './model/parts.js';
import { awaitsReader, findParts, partsOf, subagentMessagesOf, unconfirmedOf, type FoundPart } from './transcript.js';

/** What follows the user's last message. One that is `queued` waits for this turn to end, and so begins none. */
export function lastTurnIn(messages: readonly ChatMessage[]): readonly ChatMessage[] {
  return messages.slice(
    messages.findLastIndex((message) => message?.actor === 'user' && message.status !== 'queued') + 1,
  );
}

/** The requests of the last turn that wait for the reader, also those of sub-agents. */
export function waitingRequestsIn(messages: readonly ChatMessage[]): FoundPart[] {
  return findParts(lastTurnIn(messages), awaitsReader);
}

/** Whether this message, or the last one of a sub-agent under it, waits for the reader. It is cheap enough for each token. */
export function endsWithRequest(message: ChatMessage | undefined): boolean {
  return partsOf(message).some((part) => awaitsReader(part) || endsWithRequest(subagentMessagesOf(part).at(-1)));
}

/** Whether the reader still has something to do with this part: respond, take a response back, or learn its outcome. */
export function isOpenRequest(part: ChatPart): boolean {
  return awaitsReader(part) || !!unconfirmedOf(part);
}
