import { isOpenRequest, lastTurnIn } from '../../../runtime/last-turn.js';
import type { ChatMessage, ReplyEnding } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import type { ChatRuntimeSnapshot } from '../../../runtime/model/snapshot.js';
import { findParts, partsOf } from '../../../runtime/transcript.js';
import type { QueuePause } from './message.js';

const PAUSES: Record<Exclude<ReplyEnding, 'complete'>, QueuePause> = {
  stopped: 'stopped',
  length: 'limit',
  filtered: 'unfinished',
  empty: 'unfinished',
  failed: 'failed',
  disconnected: 'failed',
};

/** What the model's runs have written since the user's last message. */
function lastReplies(messages: readonly ChatMessage[]): ChatMessage[] {
  return lastTurnIn(messages).filter((message) => message?.actor === 'assistant' && !message.external);
}

const isOpenCall = (part: ChatPart) => part?.type === 'tool' && !['output', 'error', 'cancelled'].includes(part.state);

/** Whether the last turn waits for the reader, or for a response that the backend has not confirmed. */
export function hasOpenRequest({ messages }: ChatRuntimeSnapshot): boolean {
  return findParts(lastReplies(messages), isOpenRequest).length > 0;
}

/** Why no queued message may follow the run that has ended, or `undefined` if it ended well. */
export function pauseAfterRun(snapshot: ChatRuntimeSnapshot): QueuePause | undefined {
  const reply = lastReplies(snapshot.messages).at(-1);
  if (snapshot.controller.status === 'error' || reply?.status === 'error') return 'failed';
  if (reply?.ending) return PAUSES[reply.ending];
  if (reply?.status === 'stopped') return 'stopped';
  const isUnanswered = snapshot.messages.at(-1)?.actor === 'user';
  return isUnanswered || hasOpenRequest(snapshot) || partsOf(reply).some(isOpenCall) ? 'unfinished' : undefined;
}
