import { ClientError } from 'eve/client';
import { responseError, unreachableError } from '../shared/http.js';

/** eve's client calls the global `fetch` itself, so its errors are put into Ghost's words afterwards. */
export function explain(error: unknown, address: string): unknown {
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
  return /fetch|load failed/i.test(error.message) ? unreachableError(address) : error;
}
