// What a failure proves about the request that met it.

import { failureOf } from '../adapter/failure.js';
import { isRecord } from '../equal.js';
import { ChatRuntimeError } from '../error.js';

/** The statuses with which a server turns down a message as such, so that sending it again would fail again. */
const MESSAGE_REFUSALS: readonly unknown[] = [400, 413, 415, 422];
/** A timeout and a conflict are the 4xx statuses that leave open whether the server acted. */
const UNCERTAIN_REFUSALS: readonly unknown[] = [408, 409];

/** Marks an error from before the request left the page, such as one that `headers` threw. */
export function notSent(error: unknown): Error {
  if (error instanceof ChatRuntimeError) return error;
  const { message, code } = failureOf(error);
  return Object.assign(new Error(message, { cause: error }), { unsent: true }, code && { code });
}

/** For the `catch` of a step that comes before the request, such as a read that it needs. */
export function throwNotSent(error: unknown): never {
  throw notSent(error);
}

function statusOf(error: unknown): number | undefined {
  const status = /^http-(\d+)$/.exec(failureOf(error).code ?? '')?.[1];
  return status ? Number(status) : undefined;
}

function neverLeft(error: unknown): boolean {
  return error instanceof ChatRuntimeError || (isRecord(error) && (error.unsent === true || error.code === 'offline'));
}

/** Whether the backend certainly did not act on the request. After any other failure, it may have. */
export function provesNoEffect(error: unknown): boolean {
  const status = statusOf(error) ?? 0;
  return neverLeft(error) || (status >= 400 && status < 500 && !UNCERTAIN_REFUSALS.includes(status));
}

/** Whether a new message belongs back in the composer, and not in the thread beside Retry. */
export function returnsMessage(error: unknown): boolean {
  return neverLeft(error) || MESSAGE_REFUSALS.includes(statusOf(error));
}

/** Whether the server refused a decision because it has had one for that approval already. */
export function isAlreadyDecided(error: unknown): boolean {
  return statusOf(error) === 409;
}

/** Whether asking again later can help: the server was away, overloaded or slow, and did not refuse. */
export function isTemporary(error: unknown): boolean {
  const status = statusOf(error);
  return status ? status >= 500 || status === 408 || status === 429 : failureOf(error).code !== 'not-an-api';
}
