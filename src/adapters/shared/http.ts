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
async function detailOf(response: Response): Promise<string> {
  const text = await response.text().catch(() => '');
  let detail: unknown = text;
  try {
    detail = JSON.parse(text);
  } catch {
    // Plain text explains itself.
  }
  while (isRecord(detail)) detail = detail.message ?? detail.error ?? detail.detail ?? detail.data;
  return typeof detail === 'string' ? detail.trim().slice(0, DETAIL_LENGTH) : '';
}

/** A `fetch` for an SDK's client that adds the host's headers and rejects with an error that names the cause. */
export function createHttpFetch(options: HttpOptions): typeof fetch {
  return async (input, init) => {
    const request = input instanceof Request ? input : undefined;
    const headers = new Headers(init?.headers ?? request?.headers);
    const added = typeof options.headers === 'function' ? await options.headers() : options.headers;
    new Headers(added).forEach((value, name) => headers.set(name, value));
    // The query and the user name may hold a secret, and this text is shown on screen.
    const address = (input instanceof Request ? input.url : String(input)).replace(/[?#].*|(?<=\/\/)[^/?#]*@/gs, '');

    const response = await (options.fetch ?? fetch)(input, { ...init, headers }).catch((error: unknown) => {
      if (!(error instanceof TypeError)) throw error;
      throw new RequestError(
        'network',
        `Could not reach ${address}. Check the address, the connection and the server's CORS settings.`,
      );
    });
    const isPage = response.status !== 204 && /^text\/html/i.test(response.headers.get('content-type') ?? '');
    if (response.ok && !isPage) return response;

    const detail = isPage ? await response.body?.cancel() : await detailOf(response);
    const { status } = response;
    if (response.ok)
      throw new RequestError(
        'not-an-api',
        `${address} answered with an HTML page, not a chat stream. Check the address.`,
        status,
      );
    throw new RequestError(
      `http-${status}`,
      `${adviceFor(status)} (HTTP ${status})${detail ? `: ${detail}` : '.'}`,
      status,
    );
  };
}
