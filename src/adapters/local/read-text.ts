import { disconnectedError } from '../../../runtime/adapter/failure.js';

/** Yields a response's text as it arrives. A broken connection shows as disconnected. */
export async function* readText(response: Response): AsyncGenerator<string> {
  // Read by hand, because not every engine can iterate over a stream.
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  if (!reader) return;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch (error) {
    throw error instanceof TypeError ? disconnectedError() : error;
  } finally {
    // Closes the connection when the caller leaves early. A stream that has failed rejects this too.
    reader.cancel().catch(() => {});
  }
}
