import { messageOf } from '../../../runtime/adapter/failure.js';
import { isRecord } from '../../../runtime/equal.js';
import { orDisconnected } from '../local/read-text.js';
import { readEvents } from '../shared/sse.js';

export interface StreamEvent {
  readonly name: string;
  readonly data: string;
}

export const DONE = '[DONE]';

/** The stream's events, without those that only keep the connection open. */
export async function* streamEvents(response: Response): AsyncGenerator<StreamEvent> {
  for await (const { event: name = 'message', data } of orDisconnected(readEvents(response))) {
    if (data && name !== 'ping') yield { name, data: data.trim() };
  }
}

/** An event's JSON. An error that the server reports in the stream is thrown. */
export function parseEvent({ name, data }: StreamEvent): object {
  let value: unknown;
  try {
    value = JSON.parse(data);
  } catch {
    const notJson =
      'The server sent an event that is not JSON. Check that the address is an OpenAI-compatible endpoint.';
    throw new Error(name === 'error' ? data : notJson);
  }
  const event = isRecord(value) ? value : {};
  if (event.error || name === 'error' || event.type === 'error') throw new Error(messageOf(event.error ?? value));
  return event;
}
