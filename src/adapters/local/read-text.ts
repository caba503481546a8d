import { DISCONNECTED, errorOf } from '../../../runtime/adapter/failure.js';

/** `fetch` reports a body that broke off as a TypeError, in words that differ from engine to engine. */
export async function* orDisconnected<Chunk>(body: AsyncIterable<Chunk>): AsyncGenerator<Chunk> {
  try {
    yield* body;
  } catch (error) {
    throw error instanceof TypeError ? errorOf(DISCONNECTED) : error;
  }
}

async function* decode({ body }: Response): AsyncGenerator<string> {
  // Not every engine can iterate over a stream. The run's signal closes the connection.
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let next = await reader?.read(); next && !next.done; next = await reader!.read()) yield next.value;
}

/** Yields a response's text as it arrives. A broken connection shows as disconnected. */
export function readText(response: Response): AsyncGenerator<string> {
  return orDisconnected(decode(response));
}
