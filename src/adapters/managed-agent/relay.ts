import type Anthropic from '@anthropic-ai/sdk';
import type { SessionCreateParams } from '@anthropic-ai/sdk/resources/beta/sessions/sessions';
import { isRecord } from '../../../runtime/equal.js';
import { RequestError } from '../shared/http.js';
import { isQuestion, type Command, type Replay, type StreamEvent } from './events.js';
import { sessionsOfClient } from './sessions.js';

export interface ManagedAgentRelayOptions {
  readonly client: Anthropic;
  /** What a new session runs. The browser has no say in it. */
  readonly session: SessionCreateParams;
  /** Whether this caller may use this session or, without an ID, start one. Anything but `true` refuses. */
  readonly authorize: (request: Request, sessionId: string | undefined) => boolean | Promise<boolean>;
  /** Record here who owns the new session. */
  readonly onCreate?: (request: Request, sessionId: string) => unknown;
  /** Tells the browser how many tokens each model request took. */
  readonly sendUsage?: boolean;
  /** Receives the service's errors, of which the browser learns only the status. The default logs them. */
  readonly onError?: (error: unknown) => void;
}

const MAX_BODY_BYTES = 1024 * 1024;
/** A tool can run for minutes with no event, and proxies cut a stream that is silent for 30 or 60 seconds. */
const HEARTBEAT_INTERVAL = 15_000;

/** The conversation. Other events can hold the agent's prompt, its servers' addresses and its costs. */
const SHARED = /^(event_|user\.|agent\.|workflow_run\.|session\.(status_|thread_|error$|deleted$))/;

function redact(event: StreamEvent, sendUsage: boolean): object {
  if (sendUsage && event?.type === 'span.model_request_end')
    return { id: event.id, type: event.type, model_usage: event.model_usage };
  return !event || SHARED.test(event.type) || !('id' in event) ? event : { id: event.id, type: event.type };
}

function frameOf(item: Replay | StreamEvent, sendUsage: boolean): Uint8Array {
  const share = (event: StreamEvent) => redact(event, sendUsage);
  const shared = item.type === 'replay' ? { ...item, events: item.events.map(share) } : share(item);
  return new TextEncoder().encode(`data: ${JSON.stringify(shared)}\n\n`);
}

function reject(status: number, message: string): never {
  throw new RequestError(`http-${status}`, message, status);
}

async function readBody(request: Request): Promise<Record<string, unknown>> {
  // A form on another site cannot send this type, so it cannot act with the user's cookies.
  if (!/^application\/json/i.test(request.headers.get('content-type') ?? '')) reject(415, 'Send application/json.');
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if ((size += chunk.length) > MAX_BODY_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  const body: unknown = await new Response(request.body?.pipeThrough(limit)).json().catch(() => undefined);
  if (size > MAX_BODY_BYTES) reject(413, 'The message is longer than 1 MB.');
  return isRecord(body) ? body : reject(400, 'Send a JSON object.');
}

function textBlocks(content: unknown): { type: 'text'; text: string }[] {
  if (!Array.isArray(content) || !content.length) reject(400, 'Give the command some text.');
  return content.map((block: unknown) =>
    isRecord(block) && block.type === 'text' && typeof block.text === 'string'
      ? { type: 'text', text: block.text }
      : reject(400, 'Only text is relayed.'),
  );
}

/** Rebuilds the command field by field, so that nothing else in the body reaches the service. */
function commandOf(body: Record<string, unknown>): Command {
  const { type, content, result, tool_use_id, custom_tool_use_id, deny_message } = body;
  if (type === 'user.interrupt') return { type };
  if (type === 'user.message') return { type, content: textBlocks(content) };
  if (type === 'user.custom_tool_result' && typeof custom_tool_use_id === 'string')
    return { type, custom_tool_use_id, content: textBlocks(content) };
  if (type === 'user.tool_confirmation' && typeof tool_use_id === 'string') {
    if (result === 'allow') return { type, tool_use_id, result };
    if (result === 'deny')
      return { type, tool_use_id, result, ...(typeof deny_message === 'string' && { deny_message }) };
  }
  return reject(400, 'This command is not relayed.');
}

/** The server's half of `createManagedAgentRuntime({ url })`: one fetch handler, for GET and POST at one address. */
export function createManagedAgentRelay(options: ManagedAgentRelayOptions): (request: Request) => Promise<Response> {
  const { client, authorize, onCreate, sendUsage = false, onError = console.error } = options;
  const sessions = sessionsOfClient(client, () => options.session);

  async function stream(sessionId: string, signal: AbortSignal): Promise<Response> {
    const reader = new AbortController();
    const items = sessions.follow(sessionId, AbortSignal.any([signal, reader.signal]));
    // Awaited here, so that a failure to connect can still set the status.
    const replay = (await items.next()).value as Replay;
    const body = new ReadableStream<Uint8Array>({
      start: (output) => output.enqueue(frameOf(replay, sendUsage)),
      async pull(output) {
        const beat = () => reader.signal.aborted || output.enqueue(new TextEncoder().encode(':\n\n'));
        const heartbeat = setInterval(beat, HEARTBEAT_INTERVAL);
        // The browser takes the end of the stream for a cut, and asks again.
        const next = await items
          .next()
          .finally(() => clearInterval(heartbeat))
          .catch(onError);
        if (reader.signal.aborted) return;
        if (next && !next.done) output.enqueue(frameOf(next.value, sendUsage));
        else output.close();
      },
      cancel: () => reader.abort(),
    });
    const headers = { 'content-type': 'text/event-stream', 'cache-control': 'no-store', 'x-accel-buffering': 'no' };
    return new Response(body, { headers });
  }

  /** The results of other custom tools come from the application's server, and a browser must not forge them. */
  async function assertQuestion(sessionId: string, callId: string, signal: AbortSignal): Promise<void> {
    const calls = client.beta.sessions.events.list(
      sessionId,
      { types: ['agent.custom_tool_use'], order: 'desc' },
      { signal },
    );
    for await (const call of calls) if (call.id === callId && isQuestion(call)) return;
    reject(403, 'Only questions can be answered from the browser.');
  }

  async function handle(request: Request): Promise<Response> {
    const { method, signal } = request;
    const sessionId = new URL(request.url).searchParams.get('session') ?? undefined;
    if (method !== 'POST' && !(method === 'GET' && sessionId)) reject(405, 'Use POST, or GET with a session.');
    if (sessionId !== undefined && !/^[\w-]+$/.test(sessionId)) reject(400, 'That is not a session ID.');
    if ((await authorize(request, sessionId)) !== true) reject(403, 'You may not use this session.');
    if (method === 'GET') return stream(sessionId!, signal);

    const body = await readBody(request);
    if (!sessionId) {
      if (body.type !== 'create') reject(400, 'Name the session that this command is for.');
      const id = await sessions.create(signal);
      await onCreate?.(request, id);
      return Response.json({ id });
    }
    const command = commandOf(body);
    if (command.type === 'user.custom_tool_result') await assertQuestion(sessionId, command.custom_tool_use_id, signal);
    return Response.json({ events: await sessions.send(sessionId, command, signal) });
  }

  return (request) =>
    handle(request).catch((error: unknown) => {
      if (error instanceof RequestError) return Response.json({ message: error.message }, { status: error.status });
      if (!request.signal.aborted) onError(error);
      // The service's 401 is about the server's key. Passed on, it would tell the user to sign in.
      const status = isRecord(error) && typeof error.status === 'number' ? error.status : undefined;
      const message = status
        ? `The agent service answered with HTTP ${status}.`
        : 'The relay could not complete the request.';
      return Response.json(
        { message },
        { status: status && [400, 404, 409, 413, 422, 429].includes(status) ? status : 502 },
      );
    });
}
