import { isRecord } from '../../../runtime/equal.js';

export interface HttpOptions {
  /** Added to each request. A function is called for each one, so that a token can be refreshed. */
  readonly headers?: HeadersInit | (() => HeadersInit | Promise<HeadersInit>);
  readonly fetch?: typeof fetch;
}

/** A request that failed. `code` is `network`, `not-an-api`, or `http-` and the status. */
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
  let detail: unknown = text;
  try {
    detail = JSON.parse(text);
  } catch {
    // Plain text explains itself.
  }
  while (isRecord(detail)) detail = detail.message ?? detail.error ?? detail.detail ?? detail.data;
  return typeof detail === 'string' ? detail.trim().slice(0, DETAIL_LENGTH) : '';
}

/** The query and the user name may hold a secret, and errors are shown on screen. */
function printable(address: string): string {
  return address.replace(/[?#].*/s, '').replace(/\/\/[^/]*@/, '//');
}

function isPage(contentType?: string | null): boolean {
  return /^text\/html/i.test(contentType ?? '');
}

export function unreachableError(address: string): RequestError {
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
  return new Headers(typeof headers === 'function' ? await headers() : headers);
}

/** A `fetch` for an SDK's client that adds the host's headers and rejects with an error that names the cause. */
export function createHttpFetch(options: HttpOptions): typeof fetch {
  return async (input, init) => {
    const request = input instanceof Request ? input : undefined;
    const address = input instanceof Request ? input.url : String(input);
    const headers = new Headers(init?.headers ?? request?.headers);
    (await resolveHeaders(options)).forEach((value, name) => headers.set(name, value));

    const response = await (options.fetch ?? fetch)(input, { ...init, headers }).catch((error: unknown) => {
      throw error instanceof TypeError ? unreachableError(address) : error;
    });
    const { status } = response;
    const contentType = response.headers.get('content-type');
    if (status === 204 || (response.ok && !isPage(contentType))) return response;

    if (isPage(contentType)) await response.body?.cancel();
    const body = isPage(contentType) ? '' : await response.text().catch(() => '');
    throw responseError(address, { status, contentType, body });
  };
}
