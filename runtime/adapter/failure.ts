import { isRecord } from '../equal.js';
import type { ChatFailure } from '../model/commands.js';

/** A stream that ended before its run did. */
export const DISCONNECTED: ChatFailure = Object.freeze({
  code: 'disconnected',
  message: 'The connection was lost before the reply finished.',
});

/** A failure, to be thrown. */
export function errorOf(failure: ChatFailure): Error {
  return Object.assign(new Error(failure.message), failure);
}

/** Anything that was thrown, as an error to reject with. */
export function toError(error: unknown): Error {
  return error instanceof Error ? error : errorOf(failureOf(error));
}

/** The text of anything that was thrown. */
export function messageOf(error: unknown): string {
  const message = isRecord(error) ? error.message : error;
  return typeof message === 'string' && message ? message : 'Something went wrong.';
}

export function failureOf(error: unknown): ChatFailure {
  const code = isRecord(error) && typeof error.code === 'string' ? error.code : undefined;
  return { message: messageOf(error), ...(code && { code }) };
}
