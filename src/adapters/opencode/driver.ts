import { createOpencodeClient, type OpencodeClient } from '@opencode-ai/sdk/v2/client';
import { errorOf, failureOf } from '../../../runtime/adapter/failure.js';
import { notSent, provesNoEffect, throwNotSent } from '../../../runtime/conversation/delivery.js';
import type {
  DriverRequest,
  MessageContent,
  ReaderResponse,
  ServerDriver,
  ServerHost,
} from '../../../runtime/conversation/driver.js';
import type { OutsideMessage } from '../../../runtime/conversation/outside.js';
import { settledError } from '../../../runtime/error.js';
import { createHttpFetch, RequestError } from '../shared/http.js';
import { metadataField } from '../shared/mentions.js';
import { serverStateOf } from '../shared/server.js';
import { withPlainEvents } from '../shared/sse.js';
import { mentionPartsOf } from './mentions.js';
import { projectionWithWindows } from './context-windows.js';
import { createChildSessions } from './children.js';
import { outsidePartOf } from './outside.js';
import { answersOf } from './questions.js';
import { isPrompt, isQuestion, type AskedQuestion, type AskedRequest, type OpenCodeRecord } from './records.js';
import { createOpenCodeReducer } from './reducer.js';
import { followSession } from './session.js';
import type { OpenCodeExtras, OpenCodeRuntimeOptions } from './types.js';

/** The server logs a message only after it has answered, so one whose answer was lost gets this long to show up. */
const LOGGING_WAIT = 2000;

const PROTOCOL_KEYS = ['sessionID', 'messageID', 'parts', 'noReply', 'tools'];

/** A picker's value is text, so a model may be named as in OpenCode's configuration: `provider/model`. */
function withModel(fields: { readonly model?: unknown }): object {
  if (typeof fields.model !== 'string') return fields;
  const [providerID, ...path] = fields.model.split('/');
  return { ...fields, model: fields.model ? { providerID, modelID: path.join('/') } : undefined };
}

export function clientFor(options: () => OpenCodeRuntimeOptions): OpencodeClient {
  const { client, url, directory } = options();
  const httpFetch = createHttpFetch(options);
  // The SDK's parser takes a CRLF that is split between two packets for the end of an event.
  const plainFetch: typeof fetch = async (input, init) => withPlainEvents(await httpFetch(input, init));
  return client ?? createOpencodeClient({ baseUrl: url, directory, fetch: plainFetch });
}

function partsOf({ text, files, mentions }: MessageContent) {
  const attached = files.map(({ type, url, mediaType, name }) => ({ type, url, mime: mediaType, filename: name }));
  return text ? [{ type: 'text', text, ...metadataField(undefined, mentions) } as const, ...attached] : attached;
}

export function createOpenCodeDriver(
  host: ServerHost<OpenCodeRuntimeOptions>,
): ServerDriver<OpenCodeRecord, OpenCodeExtras> {
  const client = clientFor(host.options);
  const reducer = createOpenCodeReducer();
  const children = createChildSessions(reducer, host.threadId);
  const findRequest = (id: string) => reducer.findRequest(id) ?? children.findRequest(id);
  const checksFolder = !!host.threadId() && !host.options().client;
  const request = { throwOnError: true, signal: host.signal } as const;
  const session = () => ({ sessionID: host.threadId()! });

  /** The SDK would leave out each field that it does not know, although a proxy may want it. */
  async function promptRequest({ signal, body }: DriverRequest) {
    const fields = withModel({ ...host.options().prompt, ...(await body()) });
    return { ...request, signal, bodySerializer: (own: unknown) => JSON.stringify({ ...fields, ...(own as object) }) };
  }

  async function createThread({ signal }: DriverRequest): Promise<string> {
    const { data } = await client.session.create({}, { ...request, signal });
    if (!data.id) throw new RequestError('not-an-api', 'The server did not start a session. Check the address.', 200);
    return data.id;
  }

  async function readDirectory({ signal }: DriverRequest): Promise<string> {
    const asked = client.session.get(session(), { ...request, signal });
    return (await asked.catch(throwNotSent)).data.directory;
  }

  async function send(content: MessageContent, sent: DriverRequest): Promise<void> {
    const options = await promptRequest(sent);
    const mentioned = await mentionPartsOf(content.mentions ?? [], () => readDirectory(sent));
    const lastPromptId = () => reducer.read().records.findLast(isPrompt)?.info.id;
    const before = lastPromptId();
    const isLogged = () => lastPromptId() !== before;
    const hasStarted = () => reducer.read().running || reducer.read().records.at(-1)?.info.role === 'assistant';
    const failure = () => reducer.read().failure ?? host.link.failure();
    const outcome = () => failure() ?? (isLogged() && hasStarted());
    reducer.beginTurn();
    try {
      await client.session.promptAsync(
        { ...session(), parts: [...partsOf(content), ...mentioned], noReply: false },
        options,
      );
      // That answer means only that the request was read. An unknown agent, say, is reported on the stream.
      await host.until(outcome, sent.signal);
      if (!isLogged()) throw reducer.read().failure ? notSent(failure()) : errorOf(failure()!);
    } catch (error) {
      if (!provesNoEffect(error))
        await host.until(outcome, AbortSignal.any([sent.signal, AbortSignal.timeout(LOGGING_WAIT)])).catch(() => {});
      if (isLogged()) return;
      reducer.cancelTurn();
      throw error;
    }
  }

  async function store(message: OutsideMessage, sent: DriverRequest): Promise<void> {
    const prompt = { ...session(), parts: [outsidePartOf(message)], noReply: true };
    reducer.add((await client.session.prompt(prompt, await promptRequest(sent))).data);
    host.changed();
  }

  /** The stream reports the outcome too, but the server's answer is as good, and does not depend on it. */
  async function settle(id: string, outcome: AskedRequest['outcome'], command: Promise<unknown>): Promise<void> {
    await command;
    if (reducer.settle(id, outcome) || children.settle(id, outcome)) host.changed();
  }

  /** The denial that is on its way, by session. It resolves with whether the server took it. */
  const denials = new Map<string | undefined, Promise<boolean>>();

  /** A denial denies all that waits in its session, so the server no longer knows a request that is denied along with it. */
  async function deny(sessionID: string | undefined, send: () => Promise<void>): Promise<void> {
    const earlier = denials.get(sessionID);
    if (earlier) {
      const wasTaken = await earlier;
      // The server's events tell what became of this request.
      return send().catch((error: unknown) => {
        if (!wasTaken || failureOf(error).code !== 'http-404') throw error;
      });
    }
    const sent = send();
    denials.set(
      sessionID,
      sent.then(
        () => true,
        () => false,
      ),
    );
    await sent.finally(() => denials.delete(sessionID));
  }

  function findQuestion(id: string): AskedQuestion | undefined {
    const asked = findRequest(id);
    return asked && isQuestion(asked) ? asked : undefined;
  }

  function respond(response: ReaderResponse): Promise<void> {
    if ('answer' in response) {
      const { requestId: requestID, values } = response.answer;
      const asked = findQuestion(requestID)!;
      const answers = answersOf(asked, values);
      const { sessionID, isV2 } = asked;
      const command = isV2
        ? client.v2.session.question.reply({ sessionID, requestID, questionV2Reply: { answers } }, request)
        : client.question.reply({ requestID, answers }, request);
      return settle(requestID, answers, command);
    }
    const { approvalId: requestID, approved, choiceId, reason } = response.decision;
    const reply = !approved ? 'reject' : choiceId === 'always' ? 'always' : 'once';
    const message = approved ? undefined : reason;
    const asked = findRequest(requestID);
    const post = () =>
      asked?.isV2
        ? client.v2.session.permission.reply({ sessionID: asked.sessionID, requestID, reply, message }, request)
        : client.permission.reply({ requestID, reply, message }, request);
    const send = () => settle(requestID, reply, post());
    return approved ? send() : deny(asked?.sessionID, send);
  }

  async function rejectQuestion(requestID: string): Promise<void> {
    const asked = findQuestion(requestID);
    if (host.signal.aborted || !asked) throw settledError();
    const command = asked.isV2
      ? client.v2.session.question.reject({ sessionID: asked.sessionID, requestID }, request)
      : client.question.reject({ requestID }, request);
    await settle(requestID, 'reject', command);
  }

  return {
    projection: projectionWithWindows(client, reducer, host),
    extras: { client, rejectQuestion },
    takesResponsesSingly: true,
    steers: true,
    takesField: (name) => !PROTOCOL_KEYS.includes(name),
    ownsQuestion: ({ requestId }) => !!findQuestion(requestId),
    read: () => serverStateOf(reducer.read()),
    follow: (signal, caughtUp) =>
      followSession({ ...session(), client, checksFolder, reducer, children, signal, caughtUp, changed: host.changed }),
    createThread,
    send,
    store,
    respond: async (responses) => void (await Promise.all(responses.map(respond))),
    stop: async () => void (await client.session.abort(session(), request)),
  };
}
