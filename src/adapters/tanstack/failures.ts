import { DISCONNECTED, failureOf } from '../../../runtime/adapter/failure.js';
import { isRecord } from '../../../runtime/equal.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import { RequestError, responseError } from '../shared/http.js';

/** The client passes on only the text of these errors. */
const CUT_OFF = /^(Stream response body read failed|Stream ended with unterminated|Durable run )/;
const HTTP_ERROR = /^HTTP error! status: (\d+)/;

/** What lies behind an error of the SDK's. `unsent` marks a request that never left the page. */
export function causeOf(error: unknown): ChatFailure & { readonly unsent?: true } {
  const { cause, rawEvent } = isRecord(error) ? error : {};
  if (cause instanceof RequestError) return failureOf(cause);
  if (isRecord(cause) && cause.unsent) return causeOf(cause);
  const failure = failureOf(error);
  if ([error, rawEvent].some((marked) => isRecord(marked) && marked.unsent)) return { ...failure, unsent: true };
  const status = HTTP_ERROR.exec(failure.message)?.[1];
  if (status) return failureOf(responseError('', { status: Number(status) }));
  return CUT_OFF.test(failure.message) ? DISCONNECTED : failure;
}
