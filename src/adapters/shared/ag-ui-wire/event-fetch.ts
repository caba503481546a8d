import { createHttpFetch, RequestError, type HttpOptions } from '../http.js';
import { isEventStream, withPlainEvents } from '../sse.js';

/** TanStack's client parses each `data` line by itself. JSON has line breaks only between its tokens. */
const onOneLine = (json: string) => json.replaceAll('\n', ' ');

/** A `fetch` that rewrites any valid event stream into the one spelling that the AG-UI and TanStack clients read. */
export function createEventFetch(options: () => HttpOptions, onEventId?: () => void): typeof fetch {
  const httpFetch = createHttpFetch(options);
  function mapData(data: string, id?: string): string {
    if (id) onEventId?.();
    return onOneLine(data);
  }
  return async (input, init) => {
    const response = await httpFetch(input, init);
    if (isEventStream(response)) return withPlainEvents(response, mapData);
    const isJson = /^application\/json/i.test(response.headers.get('content-type') ?? '');
    if (init?.method !== 'POST' || !isJson) return response;
    await response.body?.cancel();
    throw new RequestError('not-an-api', 'The server answered with JSON, not an event stream. Check the address.');
  };
}
