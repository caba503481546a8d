import { Client, SessionStore, type EveMessage } from 'eve/client';
import { APPROVE_OPTION_ID, DENY_OPTION_ID, interaction, session as sessionOf } from 'eve/events';
import { withCapabilities } from '../../../runtime/adapter/capabilities.js';
import { createRuntimeOwner } from '../../../runtime/adapter/owned-runtime.js';
import { refuse, settledError } from '../../../runtime/error.js';
import { createId } from '../../../runtime/id.js';
import type { ChatController, ChatStatus, InputAnswer } from '../../../runtime/model/commands.js';
import type { ChatRuntimeInput } from '../../../runtime/model/snapshot.js';
import { converterFor } from '../shared/attachments.js';
import { resolveHeaders, type HttpOptions } from '../shared/http.js';
import type { FileOptions, RemoteOptions } from '../shared/options.js';
import type { RemoteRuntime } from '../shared/remote-runtime.js';
import { createEveProjector } from './projection.js';
import { Session, type Content } from './session.js';

/** eve's client always calls the global `fetch`, so there is no `fetch` option. */
export interface EveRuntimeOptions extends RemoteOptions<EveMessage>, FileOptions, Omit<HttpOptions, 'fetch'> {
  /** The address under which `/eve/v1` is served. Give this or `store`. */
  readonly url?: string;
  /** A store of your own, which brings its own client and session. */
  readonly store?: SessionStore;
}

export interface EveRuntime extends RemoteRuntime {
  readonly store: SessionStore;
}

function createClient(options: EveRuntimeOptions & HttpOptions): Client {
  if (options.url === undefined) refuse('invalid', 'Give the runtime a url or a store.');
  if (options.fetch) refuse('invalid', "eve's client cannot use another fetch. Pass headers instead.");
  return new Client({
    baseUrl: options.url,
    async headers() {
      const headers: Record<string, string> = {};
      (await resolveHeaders(options)).forEach((value, name) => (headers[name] = value));
      return headers;
    },
  });
}

/** The text of the last user message, unless it had files, whose bytes eve does not give back. */
function lastText(messages: readonly EveMessage[]): string | undefined {
  const parts = messages.findLast(({ role, metadata }) => role === 'user' && !metadata?.optimistic)?.parts;
  return parts?.every((part) => part.type === 'text') ? parts.map(({ text }) => text).join('\n') : undefined;
}

export function createEveRuntime(options: EveRuntimeOptions): EveRuntime {
  const owner = createRuntimeOwner();
  const client = options.store ? undefined : createClient(options);
  const initialSession = options.threadId ? { sessionId: options.threadId, streamIndex: 0 } : undefined;
  const store = options.store ?? new SessionStore({ client, initialSession });
  const session = new Session(store, client, options.url || 'the eve server', owner);
  const project = createEveProjector();

  const getThreadId = () => store.snapshot.session?.sessionId;
  let sessionId = getThreadId();
  // Drafts and pending commands belong to the identity, so it stays as it is when the server names the session.
  let identity = { threadId: sessionId ?? createId(), revision: options.revision ?? 0 };
  let hadHistory = false;
  const loads = !!sessionId && store.snapshot.status !== 'busy';

  /** The host may call `newSession` or `clear` on the store, and either replaces the context. */
  function onStoreChange(): void {
    const current = getThreadId();
    const first = store.snapshot.messages[0];
    const hasHistory = !!first && !first.metadata?.optimistic;
    const replaced = sessionId !== undefined && current !== sessionId;
    if (replaced || (hadHistory && !hasHistory)) {
      identity = { threadId: replaced ? (current ?? createId()) : identity.threadId, revision: identity.revision + 1 };
    }
    if (current && current !== sessionId) queueMicrotask(() => options.onThreadId?.(current));
    sessionId = current;
    hadHistory = hasHistory;
    owner.changed();
  }

  function respond(answer: InputAnswer): unknown {
    const asked = interaction(store.snapshot.view, answer.requestId);
    if (!asked && options.inputRequests) return options.inputRequests.respond(answer);
    if (!asked) throw settledError();
    const text = String(answer.values.answer ?? '');
    const isOption = asked.request.options?.some(({ id }) => id === text);
    if (!isOption && (!text.trim() || (asked.request.options?.length && !asked.request.allowFreeform)))
      refuse('invalid', 'Give the question one of its answers, in a value named answer.');
    return session.answer({ interactionId: answer.requestId, ...(isOption ? { optionId: text } : { text }) });
  }

  const send = (content: Content): Promise<void> => session.send(content, runtime);
  const attachments = converterFor(options, (text, files) =>
    send([
      ...(text ? [{ type: 'text', text } as const] : []),
      ...files.map(({ url, mediaType, name }) => ({ type: 'file', data: url, mediaType, filename: name }) as const),
    ]),
  );
  const commands: Omit<ChatController, 'status'> = {
    send: ({ text }) => send(text),
    stop: () => session.stop(),
    respondToToolApproval: ({ approvalId, approved }) =>
      session.answer({ interactionId: approvalId, optionId: approved ? APPROVE_OPTION_ID : DENY_OPTION_ID }),
  };

  function read(): ChatRuntimeInput {
    const { snapshot } = store;
    const { cut, failure, turnId, messages: natives } = session;
    const messages = project({ view: snapshot.view, status: snapshot.status, messages: natives }, options, !!cut);
    const busy = snapshot.status === 'busy';
    const error = cut ?? failure;
    const working: ChatStatus = messages.at(-1)?.actor === 'assistant' ? 'streaming' : 'submitted';
    const ended = !turnId && sessionOf(snapshot.view).status === 'ended';
    const again = failure && !ended ? lastText(natives) : undefined;
    const reconnect = cut && (() => session.load());
    const refusal = ended ? 'This session has ended. Start a new one.' : busy && cut && 'Reconnect first.';
    return withCapabilities(
      {
        identity: { ...identity, runId: turnId },
        messages,
        controller: {
          ...commands,
          status: error ? 'error' : busy ? working : 'ready',
          error,
          loading: loads && !session.hasAnswered && !messages.length,
          // eve cannot regenerate a reply, so retry is only the way on from a failed turn.
          ...(again && { retry: () => send(again) }),
          reconnect,
        },
        attachments,
        inputRequests: { respond },
      },
      { availability: options.availability, native: refusal ? { send: refusal } : undefined },
    );
  }

  const runtime = owner.createStore(read, { store, getThreadId });
  onStoreChange();
  const releases = [store.subscribe(onStoreChange), store.observe()];
  owner.signal.addEventListener('abort', () => releases.forEach((release) => release()));
  // A failure shows as `controller.error`.
  if (loads) session.load().catch(() => {});
  return runtime;
}
