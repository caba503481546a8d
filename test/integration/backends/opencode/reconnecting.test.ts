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

test.for([
  [503, 3, 'disconnected'],
  [401, 1, 'http-401'],
])('after a %i, gives up at attempt %i and waits to be asked', async ([status, attempts, code]) => {
  const { stream, controller } = await openCut(async () => new Response('', { status }));
  await vi.advanceTimersByTimeAsync(3_600_000);
  expect(stream).toHaveBeenCalledTimes(1 + attempts);
  expect(controller().error.code).toBe(code);
  await expect(controller().reconnect()).rejects.toThrow(String(status));
  expect(stream).toHaveBeenCalledTimes(2 + attempts);
});

test('gives up on a server that accepts the request and never answers', async () => {
  const hang = ({ signal }) =>
    new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  const { controller } = await openCut(hang);
  const refused = expect(controller().reconnect()).rejects.toThrow('did not answer in time');
  await vi.advanceTimersByTimeAsync(60_000);
  await refused;
});

test('leaves no retry behind when it is disposed of', async () => {
  const { runtime } = await openCut(async () => new Response('', { status: 503 }));
  expect(vi.getTimerCount()).toBe(1);
  runtime.dispose();
  expect(vi.getTimerCount()).toBe(0);
});
