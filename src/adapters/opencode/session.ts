import type { Event, OpencodeClient } from '@opencode-ai/sdk/v2/client';
import { mergeDeltas } from '../../../runtime/conversation/bursts.js';
import { RequestError } from '../shared/http.js';
import type { OpenCodeHistory, OpenCodeReducer } from './reducer.js';

export interface SessionWatch {
  readonly client: OpencodeClient;
  readonly sessionID: string;
  /** The session may be of another folder than the client's. */
  readonly checksFolder: boolean;
  readonly reducer: OpenCodeReducer;
  readonly signal: AbortSignal;
  readonly caughtUp: () => void;
  readonly changed: () => void;
}

/** The server takes a session's commands from any folder, but reports its events only to its own. */
async function assertInFolder({ client, sessionID, signal }: SessionWatch): Promise<void> {
  // A proxy need not allow these two requests, so a failure is no verdict.
  const [session, path] = await Promise.all([
    client.session.get({ sessionID }, { signal }),
    client.path.get({}, { signal }),
  ]).catch(() => []);
  const [own, current] = [session?.data?.directory, path?.data?.directory];
  if (own && current && own !== current)
    throw new RequestError('not-an-api', `This session belongs to ${own}. Give that as the directory.`);
}

async function fetchHistory({ client, sessionID, signal }: SessionWatch): Promise<OpenCodeHistory> {
  const request = { throwOnError: true, signal } as const;
  // The status comes first. The other way round, a reply that finished between the two would look abandoned.
  const statuses = await client.session.status({}, request);
  const [messages, permissions, questions] = await Promise.all([
    client.session.messages({ sessionID }, request),
    client.permission.list({}, request),
    client.question.list({}, request),
  ]);
  return {
    status: statuses.data[sessionID],
    messages: messages.data,
    requests: [...permissions.data, ...questions.data],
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
  const { client, sessionID, reducer, signal, caughtUp, changed } = watch;
  const errors: unknown[] = [];
  // Left to itself, the SDK retries any failure for ever, a 401 included, and tells nobody.
  const retries = { sseMaxRetryAttempts: 1, onSseError: (error: unknown) => errors.push(error) };
  const { stream } = await client.event.subscribe({}, { ...retries, signal });
  for await (const event of mergeDeltas<Event>(stream, { merge })) {
    if (signal.aborted) return;
    if (event.type === 'server.connected') {
      const [history] = await Promise.all([fetchHistory(watch), watch.checksFolder && assertInFolder(watch)]);
      reducer.load(sessionID, history);
      caughtUp();
    } else if (reducer.apply(event)) changed();
  }
  if (errors.length) throw errors[0];
}
