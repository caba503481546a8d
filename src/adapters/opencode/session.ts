import type { Event, OpencodeClient, Session, SessionStatus } from '@opencode-ai/sdk/v2/client';
import { mergeDeltas } from '../../../runtime/conversation/bursts.js';
import { RequestError } from '../shared/http.js';
import type { ChildSessions } from './children.js';
import type { AskedRequest } from './records.js';
import type { OpenCodeHistory, OpenCodeReducer } from './reducer.js';
import { createSubagentFinder } from './subagents.js';
import { listV2Requests, requestIn } from './v2-requests.js';

export interface SessionWatch {
  readonly client: OpencodeClient;
  readonly sessionID: string;
  /** The session may be of another folder than the client's. */
  readonly checksFolder: boolean;
  readonly reducer: OpenCodeReducer;
  readonly children: ChildSessions;
  readonly signal: AbortSignal;
  readonly caughtUp: () => void;
  readonly changed: () => void;
}

/** The server takes a session's commands from any folder, but reports its events only to its own. */
async function assertInFolder({ client, signal }: SessionWatch, { directory: own }: Session): Promise<void> {
  const current = (await client.path.get({}, { signal }).catch(() => undefined))?.data?.directory;
  if (own && current && own !== current)
    throw new RequestError('not-an-api', `This session belongs to ${own}. Give that as the directory.`);
}

/** A proxy need not allow the requests for the session and the folder, so a failure of either is no verdict. */
async function fetchSession(watch: SessionWatch): Promise<Session | undefined> {
  const { client, sessionID, signal } = watch;
  const session = (await client.session.get({ sessionID }, { signal }).catch(() => undefined))?.data;
  if (session && watch.checksFolder) await assertInFolder(watch, session);
  return session;
}

/** A session's history, with the status of every session that is not idle. */
interface History extends OpenCodeHistory {
  readonly statuses: Readonly<Record<string, SessionStatus>>;
}

async function fetchHistory({ client, sessionID, signal }: SessionWatch): Promise<History> {
  const request = { throwOnError: true, signal } as const;
  // The status comes first. The other way round, a reply that finished between the two would look abandoned.
  const statuses = await client.session.status({}, request);
  const [messages, permissions, questions, v2Requests] = await Promise.all([
    client.session.messages({ sessionID }, request),
    client.permission.list({}, request),
    client.question.list({}, request),
    listV2Requests(client, sessionID, signal),
  ]);
  return {
    status: statuses.data[sessionID],
    statuses: statuses.data,
    messages: messages.data,
    requests: [...permissions.data, ...questions.data, ...v2Requests],
  };
}

/** Loads a subagent's session, and those under it. A proxy may refuse one, and its call then shows no transcript. */
async function loadChild(
  watch: SessionWatch,
  sessionID: string,
  known: Pick<History, 'statuses' | 'requests'>,
  isOvertaken?: () => boolean,
): Promise<void> {
  const { client, children, signal } = watch;
  const status = known.statuses[sessionID];
  const [messages, v2Requests] = await Promise.all([
    client.session.messages({ sessionID }, { signal }).catch(() => undefined),
    status ? listV2Requests(client, sessionID, signal) : [],
  ]);
  if (!Array.isArray(messages?.data) || signal.aborted || isOvertaken?.()) return;
  const requests = [...known.requests.filter((request) => request.sessionID === sessionID), ...v2Requests];
  children.load(sessionID, { status, messages: messages.data, requests });
  await Promise.all(children.startedBy(sessionID).map((id) => loadChild(watch, id, known)));
}

/** The subagents that work now may be asking, so the thread waits for them. The others follow, newest first. */
async function loadChildren(watch: SessionWatch, history: History): Promise<() => Promise<void>> {
  const { children, sessionID, signal, changed } = watch;
  const ids = children.startedBy(sessionID);
  const isNeeded = (id: string) => !!history.statuses[id] || children.wasRunning(id);
  const [needed, others] = [ids.filter(isNeeded), ids.filter((id) => !isNeeded(id))];
  await Promise.all(needed.map((id) => loadChild(watch, id, history)));
  return async () => {
    for (const id of others.reverse()) {
      if (signal.aborted) return;
      if (children.isLoaded(id)) continue;
      await loadChild(watch, id, history, () => children.isLoaded(id));
      changed();
    }
  };
}

function merge(earlier: Event, later: Event): Event | undefined {
  if (earlier.type !== 'message.part.delta' || later.type !== 'message.part.delta') return undefined;
  const [first, next] = [earlier.properties, later.properties];
  if (first.partID !== next.partID || first.field !== next.field) return undefined;
  return { ...earlier, properties: { ...first, delta: first.delta + next.delta } };
}

/** Opens the event stream, fetches the session while events wait in it, and then applies them as they come. */
export async function followSession(watch: SessionWatch): Promise<void> {
  const { client, sessionID, reducer, children, signal, caughtUp, changed } = watch;
  const findSubagent = createSubagentFinder(client, sessionID, signal);

  /** A request names only the session that asks, which can be a subagent's own subagent. */
  async function ask(request: AskedRequest): Promise<boolean> {
    if (children.ask(request) || reducer.ask(request)) return true;
    const subagentId = reducer.read().running ? await findSubagent(request.sessionID) : undefined;
    return !!subagentId && !signal.aborted && reducer.ask({ ...request, subagentId });
  }

  /** A call may go on with a session that has not been read yet. */
  async function apply(event: Event): Promise<boolean> {
    if (!children.apply(event) && !reducer.apply(event)) return false;
    const started = event.type === 'message.part.updated' && children.noteCall(event.properties.part);
    if (started && !children.isLoaded(started))
      await loadChild(watch, started, { statuses: { [started]: { type: 'busy' } }, requests: [] });
    return true;
  }

  const errors: unknown[] = [];
  // Left to itself, the SDK retries any failure for ever, a 401 included, and tells nobody.
  const retries = { sseMaxRetryAttempts: 1, onSseError: (error: unknown) => errors.push(error) };
  const { stream } = await client.event.subscribe({}, { ...retries, signal });
  for await (const event of mergeDeltas<Event>(stream, { merge })) {
    if (signal.aborted) return;
    const request = requestIn(event);
    if (event.type === 'server.connected') {
      const [history, session] = await Promise.all([fetchHistory(watch), fetchSession(watch)]);
      reducer.load(sessionID, { ...history, revert: session?.revert });
      const loadOthers = await loadChildren(watch, history);
      for (const listed of history.requests) await ask(listed);
      caughtUp();
      void loadOthers();
    } else if (await (request ? ask(request) : apply(event))) changed();
  }
  if (errors.length) throw errors[0];
}
