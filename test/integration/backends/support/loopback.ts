import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

export interface LoopbackServer {
  /** The origin, with no trailing slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves a Node listener, such as an Express app, on a free loopback port. */
export async function listen(listener: RequestListener): Promise<LoopbackServer> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

/** For a server in another process that cannot pick its own port. */
export async function freePort(): Promise<number> {
  const { url, close } = await listen(() => {});
  await close();
  return Number(new URL(url).port);
}

function toRequest(incoming: IncomingMessage, signal: AbortSignal): Request {
  const hasBody = incoming.method !== 'GET' && incoming.method !== 'HEAD';
  return new Request(`http://${incoming.headers.host}${incoming.url}`, {
    method: incoming.method,
    headers: incoming.headers as Record<string, string>,
    signal,
    ...(hasBody && { body: Readable.toWeb(incoming), duplex: 'half' }),
  } as RequestInit);
}

/** Serves a fetch handler. The request's signal aborts when the client goes away. */
export function serve(handler: (request: Request) => Response | Promise<Response>): Promise<LoopbackServer> {
  return listen(async (incoming, outgoing) => {
    const gone = new AbortController();
    outgoing.on('close', () => outgoing.writableFinished || gone.abort());
    let response: Response;
    try {
      response = await handler(toRequest(incoming, gone.signal));
    } catch (error) {
      response = new Response(String(error), { status: 500 });
    }
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).flushHeaders();
    if (!response.body) return void outgoing.end();
    // A client that leaves mid-stream is part of the tests.
    await pipeline(Readable.fromWeb(response.body as any), outgoing).catch(() => {});
  });
}
