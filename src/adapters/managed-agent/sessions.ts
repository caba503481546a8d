import type Anthropic from '@anthropic-ai/sdk';
import type { SessionCreateParams } from '@anthropic-ai/sdk/resources/beta/sessions/sessions';
import { refuse } from '../../../runtime/error.js';
import { createHttpFetch, isEventStream, responseError, type HttpOptions } from '../shared/http.js';
import { readEvents } from '../shared/sse.js';
import type { LoggedEvent, ManagedAgentSessions, Replay, StreamEvent } from './events.js';

/** Talks to the service with the SDK's client, which holds the key and so belongs on a server. */
export function sessionsOfClient(
  client: Anthropic,
  getSession: () => SessionCreateParams | undefined,
): ManagedAgentSessions {
  const { sessions } = client.beta;
  // The SDK would repeat a request that failed with a 500, and these have no idempotency key.
  const once = { maxRetries: 0 };
  return {
    async create(signal, fields) {
      const session = getSession();
      if (!session) refuse('invalid', 'Give the runtime a threadId, or a session with the agent to start.');
      return (await sessions.create({ ...session, ...fields }, { ...once, signal })).id;
    },
    async *follow(id, signal) {
      // The stream replays nothing, so it is opened first: what happens while the log is read waits in it.
      const tail = await sessions.events.stream(id, { event_deltas: ['agent.message'] }, { ...once, signal });
      try {
        const { status, archived_at } = await sessions.retrieve(id, {}, { signal });
        const events: LoggedEvent[] = [];
        for await (const event of sessions.events.list(id, { order: 'asc' }, { signal })) events.push(event);
        yield { type: 'replay', events, archived: !!archived_at, running: status === 'running' };
        yield* tail;
      } finally {
        tail.controller.abort();
      }
    },
    send: async (id, command, signal) =>
      (await sessions.events.send(id, { events: [command] }, { ...once, signal })).data ?? [],
  };
}

/** Talks to `createManagedAgentRelay`. */
export function sessionsOfRelay(url: string, options: () => HttpOptions): ManagedAgentSessions {
  const httpFetch = createHttpFetch(options);
  const addressOf = (id: string) => `${url}${url.includes('?') ? '&' : '?'}session=${encodeURIComponent(id)}`;

  async function post<Field>(address: string, body: object, field: string, signal: AbortSignal): Promise<Field> {
    const headers = { 'content-type': 'application/json' };
    const response = await httpFetch(address, { method: 'POST', headers, body: JSON.stringify(body), signal });
    const answer = (await response.json().catch(() => null)) as Partial<Record<string, Field>> | null;
    if (!answer?.[field]) throw responseError(url, { status: response.status });
    return answer[field];
  }

  return {
    create: (signal, fields) => post(url, { ...fields, type: 'create' }, 'id', signal),
    send: (id, command, signal, fields) => post(addressOf(id), { ...fields, ...command }, 'events', signal),
    async *follow(id, signal) {
      const response = await httpFetch(addressOf(id), { signal });
      if (!isEventStream(response)) throw responseError(url, { status: response.status });
      for await (const { data } of readEvents(response)) if (data) yield JSON.parse(data) as Replay | StreamEvent;
    },
  };
}
