import { errorOf, failureOf } from '../../runtime/adapter/failure.js';
import type { ChatFailure } from '../../runtime/model/commands.js';
import type { StorageErrorCode } from '../../runtime/threads/model.js';

export function storageError(code: StorageErrorCode, message: string): Error {
  return errorOf({ code, message });
}

export const missingError = (id: string) => storageError('thread-missing', `There is no stored thread ${id}.`);

export const damagedError = (id: string, cause: string) =>
  storageError('thread-damaged', `The record of thread ${id} is damaged, and has been left as it is. ${cause}`);

export function hasCode(error: unknown, ...codes: StorageErrorCode[]): boolean {
  return codes.includes(failureOf(error).code as StorageErrorCode);
}

/** Whether the failure is one of the record, so that trying again cannot help. */
export const isUnreadable = (error: unknown) => hasCode(error, 'thread-damaged', 'thread-too-new', 'thread-missing');

const unsaved = new WeakMap<ChatFailure, ChatFailure>();

/** A failure such as `network` would not tell the reader that it is about saving. */
export function explainUnsaved(failure: ChatFailure): ChatFailure {
  if (isUnreadable(failure) || hasCode(failure, 'storage-full', 'storage-blocked')) return failure;
  if (!unsaved.has(failure)) unsaved.set(failure, { ...failure, code: 'not-saved' });
  return unsaved.get(failure)!;
}
