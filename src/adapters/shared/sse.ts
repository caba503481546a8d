import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { createPacer } from '../../../runtime/conversation/bursts.js';
import { isEventStream } from './http.js';

/**
 * Makes the function that gives the events which a packet completes. A chain of the platform's transform streams
 * would do the same, at several times the cost for each token.
 */
function createPacketReader(onText?: (text: string) => void): (bytes: Uint8Array) => EventSourceMessage[] {
  const events: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (event) => events.push(event) });
  const decoder = new TextDecoder();
  let addedLineFeed = false;
  return (bytes) => {
    const text = decoder.decode(bytes, { stream: true });
    if (!text) return [];
    onText?.(text);
    // The parser holds back a CR until it sees whether an LF follows, which delays an event or, at the end, loses it.
    const rest = addedLineFeed && text.startsWith('\n') ? text.slice(1) : text;
    addedLineFeed = rest.endsWith('\r');
    parser.feed(addedLineFeed ? `${rest}\n` : rest);
    return events.splice(0);
  };
}

/** `onText` sees each piece of the body before it is parsed, and may throw to refuse it. */
export async function* readEvents(
  { body }: Response,
  onText?: (text: string) => void,
): AsyncGenerator<EventSourceMessage> {
  if (!body) return;
  // Safari cannot iterate over a stream.
  const reader = body.getReader();
  const eventsIn = createPacketReader(onText);
  const pace = createPacer();
  try {
    for (let packet = await reader.read(); !packet.done; packet = await reader.read()) {
      for (const event of eventsIn(packet.value)) {
        yield event;
        await pace();
      }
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
  const eventsIn = createPacketReader();
  const events = new TransformStream<Uint8Array, EventSourceMessage>({
    transform: (bytes, output) => eventsIn(bytes).forEach((event) => output.enqueue(event)),
  });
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
  return new Response(response.body.pipeThrough(events).pipeThrough(frames), { headers });
}
