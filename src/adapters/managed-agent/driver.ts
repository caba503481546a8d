import { messageOf } from '../../../runtime/adapter/failure.js';
import { mergeDeltas } from '../../../runtime/conversation/bursts.js';
import type { DriverRequest, ReaderResponse, ServerDriver, ServerHost } from '../../../runtime/conversation/driver.js';
import { isRecord } from '../../../runtime/equal.js';
import { refuse } from '../../../runtime/error.js';
import { RequestError, responseError } from '../shared/http.js';
import { withNote } from '../shared/mentions.js';
import { answerText, serverStateOf } from '../shared/server.js';
import { isQuestion, type Command, type Replay, type StreamEvent } from './events.js';
import { definition } from './projection.js';
import type { ManagedAgentRecord } from './records.js';
import { createManagedAgentReducer } from './reducer.js';
import { sessionsOfClient, sessionsOfRelay } from './sessions.js';
import type { ManagedAgentExtras, ManagedAgentRuntimeOptions } from './types.js';

function commandOf(response: ReaderResponse): Command {
  if ('answer' in response) {
    const { requestId, values } = response.answer;
    const content = [{ type: 'text' as const, text: answerText(values) }];
    return { type: 'user.custom_tool_result', custom_tool_use_id: requestId, content };
  }
  const { approvalId, approved, reason } = response.decision;
  const verdict = approved ? ({ result: 'allow' } as const) : ({ result: 'deny', deny_message: reason } as const);
  return { type: 'user.tool_confirmation', tool_use_id: approvalId, ...verdict };
}

function merge(earlier: Replay | StreamEvent, later: Replay | StreamEvent): StreamEvent | undefined {
  if (earlier?.type !== 'event_delta' || later?.type !== 'event_delta') return undefined;
  if (earlier.event_id !== later.event_id || earlier.delta.index !== later.delta.index) return undefined;
  const content = { type: 'text', text: earlier.delta.content.text + later.delta.content.text } as const;
  return { ...earlier, delta: { ...earlier.delta, content } };
}

/** The errors of the SDK's client have a status but no code, and the code is what tells a refusal from a lost response. */
function rethrowWithCode(error: unknown): never {
  if (error instanceof RequestError || !isRecord(error) || typeof error.status !== 'number') throw error;
  throw responseError('The service', { status: error.status, body: JSON.stringify(error.error ?? messageOf(error)) });
}

export function createManagedAgentDriver(
  host: ServerHost<ManagedAgentRuntimeOptions>,
): ServerDriver<ManagedAgentRecord, ManagedAgentExtras> {
  const { client, url } = host.options();
  const sessionParameters = () => {
    const options = host.options();
    return 'session' in options ? options.session : undefined;
  };
  const sessions = client ? sessionsOfClient(client, sessionParameters) : sessionsOfRelay(url, host.options);
  const reducer = createManagedAgentReducer();

  async function follow(signal: AbortSignal, caughtUp: () => void): Promise<void> {
    for await (const item of mergeDeltas(sessions.follow(host.threadId()!, signal), { merge })) {
      if (signal.aborted) return;
      reducer.apply(item);
      caughtUp();
      host.changed();
    }
  }

  const post = (command: Command, signal: AbortSignal, fields?: object) =>
    sessions.send(host.threadId()!, command, signal, fields).catch(rethrowWithCode);

  async function send(text: string, { signal, body }: DriverRequest): Promise<void> {
    const logged = await post({ type: 'user.message', content: [{ type: 'text', text }] }, signal, await body());
    logged.forEach(reducer.apply);
    host.changed();
  }

  /** With a client, the body holds a session's parameters, and the service refuses any that it does not know. */
  function takesField(name: string): boolean {
    // A `body` function is given the fields, and decides what becomes of them.
    if (!client || typeof host.options().body === 'function') return !client;
    refuse(
      'unsupported',
      `A Managed Agents client cannot send the field "${name}". Use a relay, or read it in a body function.`,
    );
  }

  return {
    projection: definition,
    extras: { client, sessions },
    takesResponsesSingly: true,
    steers: true,
    takesField,
    lacks: () => ['attachments'],
    ownsQuestion: ({ requestId }) =>
      reducer.read().records.some(({ event }) => event.id === requestId && isQuestion(event)),
    read: () => serverStateOf(reducer.read()),
    follow: (signal, caughtUp) => follow(signal, caughtUp).catch(rethrowWithCode),
    expectsMore: () => !reducer.read().closed,
    createThread: async ({ signal, body }) => sessions.create(signal, await body()).catch(rethrowWithCode),
    send: ({ text, mentions }, request) => send(withNote(text, mentions), request),
    // Whether a response or an interrupt came in time shows only in its place in the log, so the stream reports both.
    async respond(responses, { signal, body }) {
      for (const response of responses) await post(commandOf(response), signal, await body());
    },
    stop: async () => void (await post({ type: 'user.interrupt' }, host.signal)),
  };
}
