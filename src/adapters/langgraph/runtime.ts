import type { BaseMessage, MessageContent } from '@langchain/core/messages';
import type { ThreadState } from '@langchain/langgraph-sdk';
import { Client } from '@langchain/langgraph-sdk/client';
import { withCapabilities } from '../../../runtime/adapter/capabilities.js';
import { createRuntimeOwner } from '../../../runtime/adapter/owned-runtime.js';
import { refuse } from '../../../runtime/error.js';
import { createId } from '../../../runtime/id.js';
import type { ChatController, ChatStatus, InputRequestController } from '../../../runtime/model/commands.js';
import type { ChatRuntimeInput } from '../../../runtime/model/snapshot.js';
import { converterFor } from '../shared/attachments.js';
import { createHttpFetch, type HttpOptions } from '../shared/http.js';
import { AWAITING_ANSWER } from '../shared/open-requests.js';
import type { FileOptions, RemoteOptions } from '../shared/options.js';
import type { RemoteRuntime } from '../shared/remote-runtime.js';
import { createForks, type Branches } from './forks.js';
import { contentOf } from './messages.js';
import { createLangGraphProjector } from './projection.js';
import type { InterruptOptions } from './requests.js';
import { ServerThread } from './server.js';
import { Session } from './session.js';

export interface LangGraphRuntimeOptions
  extends RemoteOptions<BaseMessage>, FileOptions, HttpOptions, InterruptOptions {
  /** The server's address. Give this or `client`. */
  readonly url?: string;
  /** A client of your own, which brings its own headers and `fetch`. */
  readonly client?: Client;
  /** The graph's name or an assistant's ID. The default is `agent`. */
  readonly assistantId?: string;
  /** The state key that holds the messages. The default is `messages`. */
  readonly messagesKey?: string;
}

export interface LangGraphRuntime extends RemoteRuntime {
  readonly client: Client;
  /** The state on show, with its values and checkpoint ID, as of the last time that no run was under way. */
  readonly getState: () => ThreadState | undefined;
  /** `undefined` for a message with no alternatives. The first call reads the history, and subscribers hear when it is in. */
  readonly getBranches: (messageId: string) => Branches | undefined;
  /** False during a run, and while a request is open. */
  readonly canSelectBranch: () => boolean;
  /** Shows another alternative to a message, with all that followed it. Later sends continue that branch. */
  readonly selectBranch: (messageId: string, index: number) => Promise<void>;
}

function createClient(url: string | undefined, fetch: typeof globalThis.fetch, lifetime: AbortSignal): Client {
  if (!url) refuse('invalid', 'Give the runtime a url or a client.');
  return new Client({
    apiUrl: new URL(url, globalThis.location?.href).href,
    // Otherwise the client sends any key that it finds in the environment.
    apiKey: null,
    callerOptions: { fetch, maxRetries: 0 },
    // With a hook, the client also stops sharing one response between runtimes whose headers may differ.
    onRequest: (_url, init) => ({ ...init, signal: init.signal ?? lifetime }),
  });
}

function statusOf({ busy, transcript, failure }: Session): ChatStatus {
  if (busy) return transcript.hasStreamed ? 'streaming' : 'submitted';
  return failure ? 'error' : 'ready';
}

export function createLangGraphRuntime(options: LangGraphRuntimeOptions): LangGraphRuntime {
  const { assistantId = 'agent', messagesKey = 'messages', revision = 0, availability } = options;
  const owner = createRuntimeOwner();
  const fetch = options.client ? undefined : createHttpFetch(options);
  const client = options.client ?? createClient(options.url, fetch!, owner.signal);
  // The server takes a thread ID of the client's choosing, so the identity is final from the start.
  const threadId = options.threadId || createId();
  const server = new ServerThread(client, threadId, messagesKey, owner.signal);
  const session = new Session(server, { ...options, assistantId, fetch }, owner.changed);
  const { edit, retry, ...branches } = createForks(session, owner.changed);
  const project = createLangGraphProjector();

  const send = (content: MessageContent) =>
    session.whenIdle(() => session.start({ keep: session.transcript.messages.length, content }));
  const attachments = converterFor(options, (text, files) => send(contentOf(text, files)));
  const commands: Omit<ChatController, 'status'> = {
    send: ({ text }) => send(text),
    stop: () => session.stop(),
    retry,
    editAndResubmit: edit,
    respondToToolApproval: ({ approvalId, approved, reason }) => session.answer(approvalId, { approved, reason }),
  };
  const reconnect = () => session.open();
  const inputRequests: InputRequestController = {
    respond: (answer) =>
      options.inputRequests && !session.requests.some(({ id }) => id === answer.requestId)
        ? options.inputRequests.respond(answer)
        : session.answer(answer.requestId, answer),
  };

  function read(): ChatRuntimeInput {
    const { transcript, facts, busy, watch, requests, failure, detached } = session;
    const status = statusOf(session);
    const running = busy && (transcript.hasStreamed || !!watch);
    return withCapabilities(
      {
        identity: { threadId, revision, runId: watch?.runId },
        messages: project(transcript.messages, { running, facts }, options),
        controller: {
          ...commands,
          status,
          loading: !!options.threadId && !session.version && !detached,
          ...(status === 'error' && { error: failure }),
          ...(detached && { reconnect }),
        },
        attachments,
        inputRequests,
      },
      {
        retryTarget: 'message',
        availability,
        native: requests.length ? { send: AWAITING_ANSWER, edit: AWAITING_ANSWER } : undefined,
      },
    );
  }

  const getThreadId = () => options.threadId || (session.created ? threadId : undefined);
  const getState = () => session.state;
  const runtime = owner.createStore(read, { client, getThreadId, getState, ...branches });
  // A failure shows as `controller.error`.
  if (options.threadId) session.open().catch(() => {});
  return runtime;
}
