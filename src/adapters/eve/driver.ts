import { Client, SessionStore, type EveMessage, type SendTurnPayload } from 'eve/client';
import { APPROVE_OPTION_ID, DENY_OPTION_ID, delivery, interaction, position, waiting } from 'eve/events';
import { DISCONNECTED, errorOf, failureOf } from '../../../runtime/adapter/failure.js';
import { provesNoEffect } from '../../../runtime/conversation/delivery.js';
import type {
  DriverRequest,
  MessageContent,
  ReaderResponse,
  ServerDriver,
  ServerHost,
  ServerState,
} from '../../../runtime/conversation/driver.js';
import { refuse } from '../../../runtime/error.js';
import { isOffline, resolveHeaders } from '../shared/http.js';
import { withNote } from '../shared/mentions.js';
import { explain, isTurnFailure } from './errors.js';
import { isUnsent } from './messages.js';
import { definition } from './projection.js';
import { createStateReader, ENDED } from './state.js';
import type { EveExtras, EveRuntimeOptions } from './types.js';

type Answer = NonNullable<SendTurnPayload['answers']>[number];

/** eve's default would hide a dead server for most of a minute. The engine goes on trying after these. */
const RECONNECT = { maxAttempts: 3 };
/** eve queues a command before it logs it, so one whose response was lost shows on the stream only a moment later. */
const ADMISSION_WAIT = 5000;

function messageOf({ text, files }: MessageContent): NonNullable<SendTurnPayload['message']> {
  if (!files.length) return text;
  return [
    ...(text ? [{ type: 'text', text } as const] : []),
    ...files.map(({ url, mediaType, name }) => ({ type: 'file', data: url, mediaType, filename: name }) as const),
  ];
}

function answerOf(response: ReaderResponse): Answer {
  if ('decision' in response) {
    const { approvalId, approved, reason } = response.decision;
    if (approved) return { interactionId: approvalId, optionId: APPROVE_OPTION_ID };
    return { interactionId: approvalId, optionId: DENY_OPTION_ID, ...(reason && { text: reason }) };
  }
  const { requestId: interactionId, values } = response.answer;
  const text = String(values.answer ?? '');
  const field = response.request.fields?.[0];
  const choice = field?.type === 'choice' ? field : undefined;
  if (choice?.options?.some(({ value }) => value === text)) return { interactionId, optionId: text };
  if (!text.trim() || (choice && !choice.allowOther))
    refuse('invalid', 'Give the question one of its answers, in a value named answer.');
  return { interactionId, text };
}

function createClient(host: ServerHost<EveRuntimeOptions>): Client {
  return new Client({
    baseUrl: host.options().url!,
    async headers() {
      const headers: Record<string, string> = {};
      (await resolveHeaders(host.options())).forEach((value, name) => (headers[name] = value));
      return headers;
    },
  });
}

export function createEveDriver(host: ServerHost<EveRuntimeOptions>): ServerDriver<EveMessage, EveExtras> {
  const { url, threadId, store: given } = host.options();
  const client = given ? undefined : createClient(host);
  const initialSession = threadId ? { sessionId: threadId, streamIndex: 0 } : undefined;
  const store = given ?? new SessionStore({ client, initialSession });
  /** The store keeps a message whose request failed. The reader has had these back. */
  const returned = new Set<string>();
  const readState = createStateReader(returned);
  /** While a send is on its way: the unsent messages that the store had before it. */
  let unsentBefore: readonly string[] | undefined;
  let state: ServerState<EveMessage> | undefined;
  let hadHistory = false;
  /** A session that has ended and whose log the server has dropped, which can happen before the stream has told of the end. */
  let goneId: string | undefined;

  const unsentIds = () => store.snapshot.messages.filter(isUnsent).map(({ id }) => id);
  const isGone = () => !!goneId && goneId === host.threadId();
  const isBroken = () => !!store.snapshot.error && !isTurnFailure(store.snapshot.error);

  async function explained<Result>(request: () => Promise<Result>): Promise<Result> {
    const wasOffline = isOffline();
    try {
      return await request();
    } catch (error) {
      throw explain(error, url || 'the eve server', wasOffline);
    }
  }

  /** The store holds the stream, and reports its loss as an error. */
  function watch(signal: AbortSignal, caughtUp: () => void): Promise<void> {
    caughtUp();
    return host.until(isBroken, signal);
  }

  async function load(sessionId: string, signal: AbortSignal): Promise<void> {
    // `resume` takes no reconnect policy, and would retry a wrong address in silence.
    const options = { startIndex: -1, follow: false, reconnect: false, signal } as const;
    let lastLine = -1;
    for await (const { meta } of client?.sessions.attach(sessionId).stream(options) ?? [])
      lastLine = meta.position.line;
    signal.throwIfAborted();
    // A send of the application's own is on its way, and opens the stream by itself.
    await store.resume().catch((error: Error) => /pending submissions/.test(error.message) || Promise.reject(error));
    // With its stream already open, `resume` waits for nothing.
    await host.until(() => position(store.snapshot.view) > lastLine || isBroken(), signal);
  }

  async function follow(signal: AbortSignal, caughtUp: () => void): Promise<void> {
    const sessionId = host.threadId();
    try {
      if (sessionId) await explained(() => load(sessionId, signal));
    } catch (error) {
      if (failureOf(error).code !== 'http-410' || !hadHistory) throw error;
      goneId = sessionId;
      state = undefined;
      return caughtUp();
    }
    await watch(signal, caughtUp);
  }

  /** The application may call `newSession` or `clear` on the store, and either replaces the thread. */
  function onStoreChange(): void {
    const { session, messages } = store.snapshot;
    const [known, sessionId] = [host.threadId(), session?.sessionId];
    const hasHistory = !!messages[0] && !messages[0].metadata?.optimistic;
    const isReplaced = (!!known && sessionId !== known) || (hadHistory && !hasHistory);
    hadHistory = hasHistory;
    state = undefined;
    if (unsentBefore) for (const id of unsentIds()) if (!unsentBefore.includes(id)) returned.add(id);

    if (isReplaced) host.replaceThread(sessionId);
    else if (sessionId) host.nameThread(sessionId);
    if (sessionId !== known) void host.link.replace(watch, host.signal).catch(() => {});
    host.changed();
  }

  /** Resolves with the delivery's ID, or with nothing if the response was lost but `hasArrived` shows the effect. */
  async function post(payload: SendTurnPayload, request: DriverRequest, hasArrived: () => boolean) {
    const clientContext = (await request.body()) as SendTurnPayload['clientContext'];
    // The store would open a stream that nothing closes.
    request.signal.throwIfAborted();
    const options = { clientContext, reconnect: RECONNECT, signal: request.signal };
    try {
      return (await explained(() => store.send({ ...payload, ...options }))).deliveryId;
    } catch (error) {
      if (provesNoEffect(error) || !host.threadId()) throw error;
      const patience = new AbortController();
      const timer = setTimeout(() => patience.abort(error), ADMISSION_WAIT);
      await host
        .until(hasArrived, AbortSignal.any([request.signal, patience.signal]))
        .finally(() => clearTimeout(timer));
      return undefined;
    }
  }

  async function send({ text, files, mentions }: MessageContent, request: DriverRequest): Promise<void> {
    const content = { text: withNote(text, mentions), files };
    const takenPrompts = () => store.snapshot.messages.filter((sent) => sent.role === 'user' && sent.metadata?.turnId);
    const before = takenPrompts().length;
    const hasArrived = () =>
      takenPrompts()
        .slice(before)
        .some(({ parts }) => !content.text || parts.some((part) => part.type === 'text' && part.text === content.text));
    unsentBefore = unsentIds();
    await post({ message: messageOf(content) }, request, hasArrived).finally(() => (unsentBefore = undefined));
  }

  /** One answer of several is taken without settling its request, and then the turn no longer waits for it. */
  function isTaken(interactionId: string): boolean {
    const { view } = store.snapshot;
    const asked = interaction(view, interactionId);
    if (asked?.status !== 'open') return true;
    const wait = waiting(view, asked.turnId);
    return wait?.on !== 'interaction' || !wait.interactions.some((open) => open.interactionId === interactionId);
  }

  /** Acceptance only means that the answer was queued, so this waits to see what the session made of it. */
  async function answer(given: Answer, request: DriverRequest): Promise<void> {
    const taken = () => isTaken(given.interactionId);
    const deliveryId = await post({ answers: [given] }, request, taken);
    if (!deliveryId) return;
    const receipt = () => delivery(store.snapshot.view, deliveryId);
    const isOpen = () => interaction(store.snapshot.view, given.interactionId)?.status === 'open';
    await host.until(() => !isOpen() || receipt()?.status === 'settled' || isBroken(), request.signal);
    if (taken()) return;
    if (receipt()?.status !== 'settled') throw errorOf(DISCONNECTED);
    refuse('invalid', receipt()?.reason ?? 'The server did not accept the answer.');
  }

  return {
    projection: definition,
    extras: { store },
    takesResponsesSingly: true,
    steers: true,
    open() {
      hadHistory = store.snapshot.messages.some(({ metadata }) => !metadata?.optimistic);
      const releases = [store.subscribe(onStoreChange), store.observe()];
      host.signal.addEventListener('abort', () => releases.forEach((release) => release()));
    },
    ownsQuestion: ({ requestId }) => !!interaction(store.snapshot.view, requestId),
    read: () => (state ??= { ...readState(store.snapshot), ...(isGone() && { closed: ENDED, running: false }) }),
    follow,
    expectsMore: () => !!host.threadId() && !isGone(),
    send,
    async respond(responses, request) {
      for (const response of responses) await answer(answerOf(response), request);
    },
    // The turn's outcome confirms the stop. The cancellation's own delivery always reads `completed`.
    stop: async () => void (await explained(() => store.cancel())),
  };
}
