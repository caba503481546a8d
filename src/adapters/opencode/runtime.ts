import {
  createOpencodeClient,
  type FilePartInput,
  type OpencodeClient,
  type TextPartInput,
} from '@opencode-ai/sdk/v2/client';
import { errorOf } from '../../../runtime/adapter/failure.js';
import { settledError } from '../../../runtime/error.js';
import type { InputAnswer, ToolApprovalDecision } from '../../../runtime/model/commands.js';
import type { AddressedFile } from '../shared/attachments.js';
import { createHttpFetch, type HttpOptions } from '../shared/http.js';
import type { FileOptions, RemoteOptions } from '../shared/options.js';
import {
  createRemoteRuntime,
  type RemoteBackend,
  type RemoteRuntime,
  type RemoteThread,
} from '../shared/remote-runtime.js';
import { withPlainEvents } from '../shared/sse.js';
import { definition } from './projection.js';
import { answersOf } from './questions.js';
import { isQuestion, type AskedRequest, type OpenCodeRecord } from './records.js';
import { createOpenCodeReducer } from './reducer.js';
import { followSession } from './session.js';

type PromptParameters = Parameters<OpencodeClient['session']['promptAsync']>[0];

export type OpenCodeRuntimeOptions = RemoteOptions<OpenCodeRecord> &
  HttpOptions &
  FileOptions & {
    /** Sent with every message. */
    readonly prompt?: Pick<PromptParameters, 'agent' | 'model' | 'system' | 'variant'>;
  } & (
    | {
        readonly url: string;
        /** The project's folder on the server. The default is the one that the server was started in. */
        readonly directory?: string;
        readonly client?: undefined;
      }
    | { readonly client: OpencodeClient; readonly url?: undefined }
  );

interface OpenCodeExtras {
  readonly client: OpencodeClient;
  /** Declines to answer a question, which ends the turn. */
  readonly rejectQuestion: (requestId: string) => Promise<void>;
}

export type OpenCodeRuntime = RemoteRuntime & OpenCodeExtras;

type Content = (TextPartInput | FilePartInput)[];

function clientFor(options: OpenCodeRuntimeOptions): OpencodeClient {
  if (options.client) return options.client;
  const httpFetch = createHttpFetch(options);
  return createOpencodeClient({
    baseUrl: options.url,
    directory: options.directory,
    // The SDK's parser takes a CRLF that is split between two packets for the end of an event.
    fetch: async (input, init) => withPlainEvents(await httpFetch(input, init)),
  });
}

function contentOf(text: string, files: readonly AddressedFile[]): Content {
  const attached = files.map(({ type, url, mediaType, name }) => ({ type, url, mime: mediaType, filename: name }));
  return text ? [{ type: 'text', text }, ...attached] : attached;
}

/** What the user wrote and attached, without what the server added in the user's name. */
function contentIn({ parts }: OpenCodeRecord): Content {
  return parts.flatMap((part): Content => {
    if (part.type === 'file') return [{ type: 'file', url: part.url, mime: part.mime, filename: part.filename }];
    return part.type === 'text' && !part.synthetic ? [{ type: 'text', text: part.text }] : [];
  });
}

function createBackend(
  options: OpenCodeRuntimeOptions,
  thread: RemoteThread<Content>,
): RemoteBackend<OpenCodeRecord, Content, OpenCodeExtras> {
  const client = clientFor(options);
  const reducer = createOpenCodeReducer();
  const request = { throwOnError: true, signal: thread.signal } as const;
  const lastPrompt = () =>
    reducer.read().records.findLast((record) => record.info.role === 'user' && contentIn(record).length);

  async function send(parts: Content, signal: AbortSignal): Promise<void> {
    if (!thread.id()) {
      const { data } = await client.session.create({}, { ...request, signal });
      if (!data.id) throw new Error('The server did not start a session. Check the address.');
      thread.assignId(data.id);
      await thread.link.connect();
    }
    const before = lastPrompt()?.info.id;
    const logged = () => lastPrompt()?.info.id !== before;
    const failure = () => reducer.read().failure ?? thread.link.failure();
    const started = () => reducer.read().running || reducer.read().records.at(-1)?.info.role === 'assistant';
    reducer.beginTurn();
    try {
      await client.session.promptAsync({ ...options.prompt, sessionID: thread.id()!, parts }, { ...request, signal });
      // That answer means only that the request was read. An unknown agent, say, is reported on the stream.
      await thread.until(() => failure() ?? (logged() && started()), signal);
      if (!logged()) throw errorOf(failure()!);
    } catch (error) {
      if (logged()) return;
      reducer.cancelTurn();
      throw error;
    }
  }

  /** The stream reports the outcome too, but the server's answer is as good, and does not depend on it. */
  async function settle(id: string, outcome: AskedRequest['outcome'], command: Promise<unknown>): Promise<void> {
    await command;
    if (reducer.settle(id, outcome)) thread.changed();
  }

  function decide({ approvalId: requestID, approved, choiceId, reason }: ToolApprovalDecision): Promise<void> {
    const reply = !approved ? 'reject' : choiceId === 'always' ? 'always' : 'once';
    const message = approved ? undefined : reason;
    return settle(requestID, reply, client.permission.reply({ requestID, reply, message }, request));
  }

  function answer({ requestId: requestID, values }: InputAnswer): Promise<void> | undefined {
    const asked = reducer.findRequest(requestID);
    if (!asked || !isQuestion(asked)) return undefined;
    const answers = answersOf(asked, values);
    return settle(requestID, answers, client.question.reply({ requestID, answers }, request));
  }

  async function rejectQuestion(requestID: string): Promise<void> {
    const asked = thread.signal.aborted ? undefined : reducer.findRequest(requestID);
    if (!asked || !isQuestion(asked)) throw settledError();
    await settle(requestID, 'reject', client.question.reject({ requestID }, request));
  }

  return {
    read: reducer.read,
    follow: (signal, caughtUp) =>
      followSession({ client, sessionID: thread.id()!, reducer, signal, caughtUp, changed: thread.changed }),
    stop: async () => void (await client.session.abort({ sessionID: thread.id()! }, request)),
    lastContent: () => lastPrompt() && contentIn(lastPrompt()!),
    inlineFiles: options.inlineFiles,
    extras: { client, rejectQuestion },
    contentOf,
    send,
    decide,
    answer,
  };
}

/** Connects one OpenCode session. */
export function createOpenCodeRuntime(options: OpenCodeRuntimeOptions): OpenCodeRuntime {
  return createRemoteRuntime(options, definition, (thread: RemoteThread<Content>) => createBackend(options, thread));
}
