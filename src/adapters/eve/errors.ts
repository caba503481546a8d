import { ClientError, SessionFailedError, TurnFailedError } from 'eve/client';
import { RequestError, responseError, unreachableError } from '../shared/http.js';

/** The store reports a failed turn in the same field as a failed request. */
export function isTurnFailure(error: unknown): boolean {
  return TurnFailedError.is(error) || SessionFailedError.is(error);
}

/** eve's client calls the global `fetch` itself, so its errors are put into Ghost's words afterwards. */
export function explain(error: unknown, address: string, wasOffline: boolean): unknown {
  if (ClientError.is(error)) {
    return responseError(address, {
      status: error.status,
      contentType: error.headers['content-type'],
      body: error.body,
    });
  }
  if (error instanceof SyntaxError) {
    return responseError(address, { status: 200, contentType: error.message.includes('<') ? 'text/html' : undefined });
  }
  if (!(error instanceof TypeError)) return error;
  if (/^Missing .* header/.test(error.message)) return responseError(address, { status: 200 });
  if (/stream version/.test(error.message)) return new RequestError('not-an-api', error.message);
  return /fetch|load failed/i.test(error.message) ? unreachableError(address, wasOffline) : error;
}
