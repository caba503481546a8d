import { EventSourceParserStream, type EventSourceMessage } from 'eventsource-parser/stream';
import { createPacer } from '../../../runtime/conversation/bursts.js';
import { isEventStream } from './http.js';

/** The parser holds back a CR until it sees whether an LF follows, which delays an event or, at the end, loses it. */
function completeLineEnds(): TransformStream<string, string> {
  let completed = false;
  return new TransformStream({
    transform(text, output) {
      const rest = completed && text.startsWith('\n') ? text.slice(1) : text;
      completed = rest.endsWith('\r');
      output.enqueue(completed ? `${rest}\n` : rest);
    },
  });
}

function eventsOf(body: NonNullable<Response['body']>): ReadableStream<EventSourceMessage> {
  return body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(completeLineEnds())
    .pipeThrough(new EventSourceParserStream());
}

export async function* readEvents({ body }: Response): AsyncGenerator<EventSourceMessage> {
  if (!body) return;
  // Safari cannot iterate over a stream.
  const reader = eventsOf(body).getReader();
  const pace = createPacer();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      yield next.value;
      await pace();
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Rewrites an event stream in the plainest framing, for a client whose own parser reads only some valid streams. */
export function withPlainEvents(
  response: Response,
  mapData: (data: string, id?: string) => string = (data) => data,
): Response {
  if (!response.body || !isEventStream(response)) return response;
  const encoder = new TextEncoder();
  const pace = createPacer();
  const frames = new TransformStream<EventSourceMessage, Uint8Array>({
    transform({ id, event, data }, output) {
      if (!data) return undefined;
      const fields = `${id === undefined ? '' : `id: ${id}\n`}${event ? `event: ${event}\n` : ''}`;
      output.enqueue(encoder.encode(`${fields}data: ${mapData(data, id).replaceAll('\n', '\ndata: ')}\n\n`));
      return pace();
    },
  });
  const headers = new Headers(response.headers);
  headers.set('content-type', 'text/event-stream');
  return new Response(eventsOf(response.body).pipeThrough(frames), { headers });
}
