import { createOpenCodeRuntime } from '@ghost-ui/core/adapters/opencode';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
afterEach(() => void vi.useRealTimers());

/** Opens a busy session whose first stream ends at once. `later` answers each request for another stream. */
async function openCut(later: (request: Request) => Promise<Response>) {
  const connected = 'data: {"type":"server.connected",\r\ndata: "properties":{}}\r\n\r\n';
  // One character to a packet, so that each CR arrives apart from its LF.
  const packets = ReadableStream.from([...connected].map((character) => new TextEncoder().encode(character)));
  const stream = vi.fn(later);
  stream.mockResolvedValueOnce(new Response(packets, { headers: { 'content-type': 'text/event-stream' } }));
  const runtime = createOpenCodeRuntime({
    url: 'http://127.0.0.1/opencode',
    threadId: 'ses_1',
    async fetch(request: any) {
      if (request.url.endsWith('/event')) return stream(request);
      return Response.json(request.url.endsWith('/status') ? { ses_1: { type: 'busy' } } : []);
    },
  });
  onTestFinished(runtime.dispose);
  const controller = () => runtime.getSnapshot().controller;
  while (!controller().error) await new Promise((resolve) => runtime.subscribe(resolve));
  expect(controller().error.code).toBe('disconnected');
  return { runtime, stream, controller };
}

test('rejoins a session whose stream has ended, and leaves the retries to the engine', async () => {
  const { stream, controller } = await openCut(async () => new Response('', { status: 401 }));
  await vi.advanceTimersByTimeAsync(1000);
  await vi.waitFor(() => expect(controller().error.code).toBe('http-401'));
  await vi.advanceTimersByTimeAsync(3_600_000);
  expect(stream).toHaveBeenCalledTimes(2);
});
