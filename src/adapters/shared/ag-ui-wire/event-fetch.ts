import { createHttpFetch, RequestError, type HttpOptions } from '../http.js';
import { isEventStream, readEvents } from '../sse.js';

/** TanStack's client resumes from an event's ID, and parses each `data` line as JSON by itself. */
function oneLineFrames(response: Response): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  const events = readEvents(response);
  return new ReadableStream({
    async pull(output) {
      let next = await events.next();
      while (!next.done && !next.value.data) next = await events.next();
      if (next.done) return output.close();
      const { id, data } = next.value;
      // JSON has line breaks only between its tokens.
      output.enqueue(encoder.encode(`${id === undefined ? '' : `id: ${id}\n`}data: ${data.replaceAll('\n', ' ')}\n\n`));
    },
    cancel: () => void events.return(undefined).catch(() => {}),
  });
}

/** A `fetch` that rewrites any valid event stream into the one spelling that the AG-UI and TanStack clients read. */
export function createEventFetch(options: HttpOptions): typeof fetch {
  const httpFetch = createHttpFetch(options);
  return async (input, init) => {
    const response = await httpFetch(input, init);
    if (isEventStream(response)) return new Response(oneLineFrames(response), response);
    const isJson = /^application\/json/i.test(response.headers.get('content-type') ?? '');
    if (init?.method !== 'POST' || !isJson) return response;
    await response.body?.cancel();
    throw new RequestError('not-an-api', 'The server answered with JSON, not an event stream. Check the address.');
  };
}
