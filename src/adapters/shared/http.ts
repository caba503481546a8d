import { notSent } from '../../../runtime/conversation/delivery.js';
import { isRecord } from '../../../runtime/equal.js';
import { parseJson } from '../../../runtime/json.js';

export interface HttpOptions {
  /** Added to each request. A function is called for each one, so that a token can be refreshed. */
  readonly headers?: HeadersInit | (() => HeadersInit | Promise<HeadersInit>);
  readonly fetch?: typeof fetch;
}

/** A request that failed. `code` is `offline`, `network`, `not-an-api`, or `http-` and the status. */
export class RequestError extends Error {
  override readonly name = 'RequestError';

  constructor(
    readonly code: string,
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

const DETAIL_LENGTH = 300;

function adviceFor(status: number): string {
  if (status === 401) return 'The server needs you to sign in';
  if (status === 403) return 'The server refused access';
  if (status === 404 || status === 405) return 'Nothing answers chat requests at this address';
  if (status === 429) return 'The server is getting too many requests';
  return status >= 500 ? 'The server failed' : 'The server refused the request';
}

/** The server's own explanation, from plain text or from the usual JSON shapes. */
function detailOf(text: string): string {
  let detail = parseJson(text, text);
  // Gemini wraps its error in a list, and FastAPI lists each field that it refused.
  while (isRecord(detail)) {
    if (Array.isArray(detail.loc) && typeof detail.msg === 'string') detail = `${detail.loc.join('.')}: ${detail.msg}`;
    else detail = detail[0] ?? detail.message ?? detail.error ?? detail.detail ?? detail.data;
  }
  return typeof detail === 'string' ? detail.trim().slice(0, DETAIL_LENGTH) : '';
}

/** The query and the user name may hold a secret, and errors are shown on screen. */
function printable(address: string): string {
  return address.replace(/[?#].*/s, '').replace(/\/\/[^/]*@/, '//');
}

function isPage(contentType?: string | null): boolean {
  return /^text\/html/i.test(contentType ?? '');
}

export function isEventStream({ headers }: Response): boolean {
  return /^text\/event-stream/i.test(headers.get('content-type') ?? '');
}

/** A chat route answers 202, with no stream, when it has taken a message that a person will reply to. */
export function isRepliedLater(response: Response): boolean {
  return response.status === 202 && !isEventStream(response);
}

export function isOffline(): boolean {
  return globalThis.navigator?.onLine === false;
}

/** `wasOffline` is what `isOffline` said before the request began. A connection lost after that may have carried it. */
export function unreachableError(address: string, wasOffline = false): RequestError {
  if (wasOffline)
    return new RequestError('offline', `The browser is offline, so ${printable(address)} was not reached.`);
  return new RequestError(
    'network',
    `Could not reach ${printable(address)}. Check the address, the connection and the server's CORS settings.`,
  );
}

/** For a failed status, or for a successful one whose content is not what the adapter speaks. */
export function responseError(
  address: string,
  { status, contentType, body = '' }: { status: number; contentType?: string | null; body?: string },
): RequestError {
  if (status >= 200 && status < 300) {
    const found = isPage(contentType) ? 'answered with an HTML page, not' : 'did not answer with';
    return new RequestError('not-an-api', `${printable(address)} ${found} a chat stream. Check the address.`, status);
  }
  const detail = isPage(contentType) ? '' : detailOf(body);
  const message = `${adviceFor(status)} (HTTP ${status})${detail ? `: ${detail}` : '.'}`;
  return new RequestError(`http-${status}`, message, status);
}

export async function resolveHeaders({ headers }: HttpOptions): Promise<Headers> {
  try {
    return new Headers(typeof headers === 'function' ? await headers() : headers);
  } catch (error) {
    throw notSent(error);
  }
}

/**
 * A `fetch` for an SDK's client that adds the host's headers and rejects with an error that names the cause. Given a
 * function, it reads the options again for each request.
 */
export function createHttpFetch(given: HttpOptions | (() => HttpOptions)): typeof fetch {
  return async (input, init) => {
    const options = typeof given === 'function' ? given() : given;
    const request = input instanceof Request ? input : undefined;
    const address = input instanceof Request ? input.url : String(input);
    const headers = new Headers(init?.headers ?? request?.headers);
    (await resolveHeaders(options)).forEach((value, name) => headers.set(name, value));

    // The request is tried even when offline, because a server on this machine can still be reached.
    const wasOffline = isOffline();
    const response = await (options.fetch ?? fetch)(input, { ...init, headers }).catch((error: unknown) => {
      throw error instanceof TypeError ? unreachableError(address, wasOffline) : error;
    });
    const { status } = response;
    const contentType = response.headers.get('content-type');
    if (status === 204 || (response.ok && !isPage(contentType))) return response;

    if (isPage(contentType)) await response.body?.cancel();
    const body = isPage(contentType) ? '' : await response.text().catch(() => '');
    throw responseError(address, { status, contentType, body });
  };
}
