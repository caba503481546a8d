import { request as forward, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { listen } from './loopback.js';

const FAILURES = {
  401: { status: 401, type: 'application/json', body: '{"error":{"message":"The token has expired."}}' },
  404: { status: 404, type: 'text/plain', body: 'Not Found' },
  500: { status: 500, type: 'text/plain', body: 'The database is down.' },
  html: { status: 200, type: 'text/html', body: '<!doctype html><title>Home</title><h1>Welcome</h1>' },
};

export type Failure = keyof typeof FAILURES | number;

function corsHeaders({ headers }: IncomingMessage) {
  return {
    'access-control-allow-origin': '*',
    'access-control-allow-methods': 'GET, POST, PUT, PATCH, DELETE',
    'access-control-allow-headers': headers['access-control-request-headers'] ?? '*',
    'access-control-expose-headers': '*',
  };
}

/** The same events, with CRLF line ends and a comment before each line. */
async function* reframed(source: AsyncIterable<Buffer>) {
  const decoder = new TextDecoder();
  let rest = '';
  yield Buffer.from(': connected\r\n\r\n');
  for await (const chunk of source) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r?\n/);
    rest = lines.pop()!;
    yield Buffer.from(lines.map((line) => (line ? `: keep-alive\r\n${line}\r\n` : '\r\n')).join(''));
  }
}

/** Ends a packet inside every character of several bytes, and between each CR and its LF. */
async function* splitUp(source: AsyncIterable<Buffer>) {
  for await (const chunk of source) {
    let start = 0;
    for (const [index, byte] of chunk.entries()) {
      if (byte < 0xc0 && byte !== 0x0d) continue;
      yield chunk.subarray(start, (start = index + 1));
      await nextTurn();
    }
    yield chunk.subarray(start);
  }
}

/** Stands between a client and the loopback server at `target`, allows any origin, and misbehaves on request. */
export async function startProxy(target: string) {
  const upstream = new URL(target);
  const open = new Set<ServerResponse>();
  const requests: { method: string; path: string; headers: IncomingMessage['headers'] }[] = [];
  const bodies: string[] = [];
  let state: {
    down?: boolean;
    failure?: Failure;
    reframe?: boolean;
    split?: boolean;
    loses?: boolean;
    stall?: string;
  } = {};

  async function relay(incoming: IncomingMessage, answer: IncomingMessage, outgoing: ServerResponse) {
    const headers = { ...answer.headers, ...corsHeaders(incoming) };
    delete headers['content-length'];
    outgoing.writeHead(answer.statusCode!, headers).flushHeaders();
    const { stall } = state;
    if (stall && incoming.method === 'POST') {
      state.stall = undefined;
      return void outgoing.write((await text(answer)).split(stall)[0]);
    }
    let body: AsyncIterable<Buffer> = answer;
    if (state.reframe && headers['content-type']?.startsWith('text/event-stream')) body = reframed(body);
    if (state.split) body = splitUp(body);
    for await (const chunk of body) outgoing.write(chunk);
    outgoing.end();
  }

  const server = await listen((incoming, outgoing) => {
    if (state.down) return void outgoing.destroy();
    if (incoming.method === 'OPTIONS') return void outgoing.writeHead(204, corsHeaders(incoming)).end();
    const { method = 'GET', url: path = '/' } = incoming;
    requests.push({ method, path, headers: incoming.headers });
    if (state.failure) {
      const { status, type, body } = FAILURES[state.failure] ?? {
        status: state.failure,
        type: 'text/plain',
        body: 'No.',
      };
      return void outgoing.writeHead(status, { 'content-type': type, ...corsHeaders(incoming) }).end(body);
    }
    const headers = {
      ...incoming.headers,
      host: upstream.host,
      'x-forwarded-host': incoming.headers.host,
      'accept-encoding': 'identity',
    };
    const { hostname, port } = upstream;
    if (state.loses && method !== 'GET') {
      state.loses = false;
      const giveUp = () => outgoing.headersSent || outgoing.writeHead(504, corsHeaders(incoming)).end();
      const unheard = forward({ hostname, port, method, path, headers, agent: false }, (answer) => {
        answer.on('error', () => {}).resume();
        giveUp();
      });
      return void incoming.pipe(unheard.on('error', giveUp));
    }
    const forwarded = forward({ hostname, port, method, path, headers, agent: false }, (answer) =>
      relay(incoming, answer, outgoing).catch(() => outgoing.destroy()),
    ).on('error', () => outgoing.destroy());
    open.add(outgoing);
    outgoing.on('close', () => {
      open.delete(outgoing);
      forwarded.destroy();
    });
    incoming.pipe(forwarded);
    const chunks: Buffer[] = [];
    incoming.on('data', (chunk) => chunks.push(chunk)).on('end', () => bodies.push(Buffer.concat(chunks).toString()));
  });

  return {
    /** `target` with the proxy's origin in place of its own. */
    url: server.url + target.slice(upstream.origin.length),
    close: server.close,
    /** Every request so far, apart from CORS preflights. */
    requests,
    /** What each request that was passed on carried. */
    bodies,
    /** How many responses are still open. */
    connections: () => open.size,
    /** Breaks the open connections and refuses new ones, as a killed server would. */
    cut() {
      state.down = true;
      for (const response of open) response.destroy();
    },
    /** Ends the open responses cleanly, as a gateway's timeout would. */
    end() {
      for (const response of open) response.end();
    },
    /** Answers every new request with this failure. */
    fail: (failure: Failure) => void (state.failure = failure),
    /** Passes the next request that is no GET on to the server, and answers the client with a 504. */
    loseNextResponse: () => void (state.loses = true),
    /** Passes on the next POST's response up to this text, and then holds it open. */
    stallBefore: (part: string) => void (state.stall = part),
    /** Rewrites new event streams with CRLF and comments. */
    reframe: () => void (state.reframe = true),
    /** Splits new responses inside their characters. */
    split: () => void (state.split = true),
    /** Behaves well again. */
    restore: () => void (state = {}),
  };
}

export type Proxy = Awaited<ReturnType<typeof startProxy>>;
