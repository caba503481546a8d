// Whether a message can be run again, and what the reader would lose by it.

import type { ChatMessage } from '../../../../runtime/model/message.js';
import type { ChatPart } from '../../../../runtime/model/parts.js';
import type { ChatRuntimeSnapshot } from '../../../../runtime/model/snapshot.js';
import { findParts } from '../../../../runtime/transcript.js';
import { isSupported } from '../../../shared/controllers/capabilities.js';

export type TurnCommand = 'retry' | 'edit';

/** A risk is named by the key of the sentence that tells the reader of it. */
export type Risk = 'confirmDropsLater' | 'confirmRerunsTool';

/** A message from the user or from outside ends the turn before it. */
const endsTurn = (message: ChatMessage) => message?.actor === 'user' || !!message?.external;

/** No run wrote a message from outside, and a reply with no question before it has nothing to answer again. */
export function isRetryable({ id, external }: ChatMessage, messages: readonly ChatMessage[] = []): boolean {
  const first = messages.find((message) => message?.actor === 'user' || message?.id === id);
  return !external && (!first || first.actor === 'user');
}

function mayHaveRun(part: ChatPart): boolean {
  if (part?.type !== 'tool' || !part.approval || part.approval.automatic) return false;
  const { state, unconfirmed } = part.approval;
  return (
    state === 'approved' || !!unconfirmed?.alreadyDecided || (unconfirmed?.stage === 'sent' && unconfirmed.approved)
  );
}

/** What the reader must confirm before this command on this message. Without a store, the page decides what to ask. */
export function risksOf(command: TurnCommand, messageId?: string, snapshot?: ChatRuntimeSnapshot): Risk[] {
  const index = snapshot?.messages.findLastIndex((message) => message?.id === messageId) ?? -1;
  if (index < 0) return [];
  const { messages, capabilities } = snapshot!;
  const { retry, versions } = capabilities;
  const start = messages.findLastIndex((message, at) => at <= index && endsTurn(message));
  const end = messages.findIndex((message, at) => at > index && endsTurn(message));
  const replies = messages.slice(start + 1, end < 0 ? undefined : end);
  const rerunsTools = command === 'retry' && !(isSupported(retry) && retry.keepsToolResults);

  const risks: Risk[] = [];
  if (end >= 0 && !isSupported(versions)) risks.push('confirmDropsLater');
  if (rerunsTools && findParts(replies, mayHaveRun).length) risks.push('confirmRerunsTool');
  return risks;
}
