import { createHttpFetch, isEventStream, isRepliedLater, RequestError, type HttpOptions } from '../http.js';
import { withPlainEvents } from '../sse.js';

/** TanStack's client parses each `data` line by itself. JSON has line breaks only between its tokens. */
const onOneLine = (json: string) => json.replaceAll('\n', ' ');

interface Reports {
  readonly onEventId?: () => void;
  /** The server has taken the message without a run. The client is then given an empty stream. */
  readonly onRepliedLater?: () => void;
}

/** A `fetch` that rewrites any valid event stream into the one spelling that the AG-UI and TanStack clients read. */
export function createEventFetch(options: () => HttpOptions, { onEventId, onRepliedLater }: Reports): typeof fetch {
  const httpFetch = createHttpFetch(options);
  function mapData(data: string, id?: string): string {
    if (id) onEventId?.();
    return onOneLine(data);
  }
  return async (input, init) => {
    const response = await httpFetch(input, init);
    if (isEventStream(response)) return withPlainEvents(response, mapData);
    if (onRepliedLater && isRepliedLater(response)) {
      onRepliedLater();
      return new Response('', { headers: { 'content-type': 'text/event-stream' } });
    }
    const isJson = /^application\/json/i.test(response.headers.get('content-type') ?? '');
    if (init?.method !== 'POST' || !isJson) return response;
    await response.body?.cancel();
    throw new RequestError('not-an-api', 'The server answered with JSON, not an event stream. Check the address.');
  };
}
