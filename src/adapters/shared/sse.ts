import { EventSourceParserStream, type EventSourceMessage } from 'eventsource-parser/stream';

export function isEventStream({ headers }: Response): boolean {
  return /^text\/event-stream/i.test(headers.get('content-type') ?? '');
}

function eventsOf(body: NonNullable<Response['body']>): ReadableStream<EventSourceMessage> {
  return body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
}

export async function* readEvents({ body }: Response): AsyncGenerator<EventSourceMessage> {
  if (!body) return;
  // Safari cannot iterate over a stream.
  const reader = eventsOf(body).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Rewrites an event stream in the plainest framing, for a client whose own parser reads only some valid streams. */
export function withPlainEvents(response: Response, mapData = (data: string) => data): Response {
  if (!response.body || !isEventStream(response)) return response;
  const encoder = new TextEncoder();
  const frames = new TransformStream<EventSourceMessage, Uint8Array>({
    transform({ event, data }, output) {
      const lines = mapData(data).replaceAll('\n', '\ndata: ');
      if (data) output.enqueue(encoder.encode(`${event ? `event: ${event}\n` : ''}data: ${lines}\n\n`));
    },
  });
  return new Response(eventsOf(response.body).pipeThrough(frames), {
    headers: { 'content-type': 'text/event-stream' },
  });
}
