import { refuse } from '../error.js';
import type { ComposerSubmission, EditRequest, RetryRequest, VersionRequest } from '../model/commands.js';
import type { ChatRuntimeInput } from '../model/snapshot.js';
import { findMessage, latestMessage, partsOf } from '../transcript.js';
import { isRevision, type Claim } from './requests.js';

/** Send, retry, edit and a change of version each decide what the thread ends with, so they share one lock. */
const TURN: Claim = { key: 'turn' };

function assertContent(text: unknown, hasFiles = false): void {
  if (typeof text !== 'string' || !(hasFiles || text.trim()))
    refuse('invalid', 'The message is empty. Write some text.');
}

function refuseGone(): never {
  refuse('stale', 'That message is gone or has been superseded. Use the latest snapshot.');
}

export function claimSend({ text, attachments }: ComposerSubmission): Claim {
  assertContent(text, attachments.length > 0);
  if (attachments.some((attachment) => attachment?.status !== 'ready')) {
    refuse('invalid', 'An attachment is not ready. Wait for it, retry it or remove it.');
  }
  return TURN;
}

export function claimRetry({ messages, capabilities }: ChatRuntimeInput, request?: RetryRequest): Claim {
  const latest = latestMessage(messages);
  const message = request?.messageId === undefined ? latest : findMessage(messages, request.messageId);
  const anyMessage = capabilities?.retry?.support === 'supported' && capabilities.retry.target === 'message';
  if (!message || !(anyMessage || message === latest)) refuseGone();
  if (message.external) refuse('invalid', 'No run wrote this message, so it cannot be retried.');
  return TURN;
}

export function claimEdit({ messages }: ChatRuntimeInput, request: EditRequest): Claim {
  const message = findMessage(messages, request?.messageId);
  const files = partsOf(message).filter((part) => part?.type === 'file');
  assertContent(request?.text, files.length > (request?.removedFiles?.length ?? 0));
  if ((message ?? refuseGone()).actor !== 'user') {
    refuse('invalid', "Only the user's messages can be edited. Use retry for a reply.");
  }
  return TURN;
}

export function claimVersion({ messages }: ChatRuntimeInput, request: VersionRequest): Claim {
  const { count } = findMessage(messages, request?.messageId)?.versions ?? refuseGone();
  if (!isRevision(request.index) || request.index >= count) refuse('invalid', `Give an index from 0 to ${count - 1}.`);
  return TURN;
}
