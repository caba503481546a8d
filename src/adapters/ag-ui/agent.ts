import {
  EventType,
  HttpAgent,
  isRecognizedEvent,
  type AbstractAgent,
  type BaseEvent,
  type MiddlewareFunction,
} from '@ag-ui/client';
import { createEventFetch } from '../shared/ag-ui-wire/event-fetch.js';
import type { HttpOptions } from '../shared/http.js';

/** The name of the custom event that carries an unrecognized one past the client, which would drop it. */
export const UNRECOGNIZED = 'ghost:unrecognized';

type Events = ReturnType<MiddlewareFunction>;

const carryUnrecognized: MiddlewareFunction = (input, next) => {
  const events = next.run(input);
  // RxJS is the client's dependency and not Ghost's, so its class is taken from the stream.
  const Stream = events.constructor as new (subscribe: (observer: EventObserver) => unknown) => Events;
  return new Stream((observer) =>
    events.subscribe({
      next(event) {
        const carrier = { type: EventType.CUSTOM, name: UNRECOGNIZED, value: event };
        observer.next(isRecognizedEvent(event) ? event : carrier);
      },
      error: (error) => observer.error(error),
      complete: () => observer.complete(),
    }),
  );
};

interface EventObserver {
  next(event: BaseEvent): void;
  error(error: unknown): void;
  complete(): void;
}

export function createAgent(url: string, threadId: string): HttpAgent {
  return new HttpAgent({ url, threadId }).use(carryUnrecognized);
}

/** Structural, because a framework's integration may bring its own copy of the client. */
export function isHttpAgent(agent: AbstractAgent): agent is HttpAgent {
  return 'fetch' in agent && 'abortController' in agent;
}

/** Until `signal` aborts, the agent reads any valid event stream and names the cause of a failed request. */
export function lendFetch(agent: HttpAgent, options: HttpOptions, signal: AbortSignal): void {
  const own = agent.fetch;
  const lent = createEventFetch({ headers: options.headers, fetch: options.fetch ?? (own as typeof fetch) });
  agent.fetch = lent;
  signal.addEventListener('abort', () => {
    if (agent.fetch === lent) agent.fetch = own;
  });
}
