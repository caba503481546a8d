// How a runtime gets between an agent and its server.

import {
  EventType,
  isRecognizedEvent,
  transformChunks,
  type AbstractAgent,
  type BaseEvent,
  type HttpAgent,
  type Message,
  type MiddlewareFunction,
} from '@ag-ui/client';
import type { NativeMessage } from '../shared/ag-ui-wire/dialect.js';
import { createEventFetch } from '../shared/ag-ui-wire/event-fetch.js';
import { createMessageRenamer, withMergedDeltas, type WireEvent } from '../shared/ag-ui-wire/events.js';
import type { HttpOptions } from '../shared/http.js';
import { createCallRenamer, withServerCallIds } from './call-ids.js';
import { createMender } from './emitters/index.js';
import { createSubagentRenamer } from './subagents.js';

/** The name of the custom event that carries an unrecognized one past the client, which would drop it. */
export const UNRECOGNIZED = 'ghost:unrecognized';

type Events = ReturnType<MiddlewareFunction>;

interface EventObserver {
  readonly closed: boolean;
  next(event: BaseEvent): void;
  error(error: unknown): void;
  complete(): void;
}

/** Passes the events through an async generator. RxJS is the client's dependency and not Ghost's, so its class is taken from the stream. */
function pipeThrough(
  source: Events,
  transform: (events: AsyncIterable<WireEvent>) => AsyncIterable<WireEvent>,
): Events {
  const Stream = source.constructor as new (subscribe: (observer: EventObserver) => () => void) => Events;
  return new Stream((observer) => {
    const arrived: BaseEvent[] = [];
    let end: { readonly error?: unknown } | undefined;
    let wake = () => {};
    function finish(how: NonNullable<typeof end>): void {
      end ??= how;
      wake();
    }
    const subscription = source.subscribe({
      next: (event) => void (arrived.push(event) && wake()),
      error: (error: unknown) => finish({ error }),
      complete: () => finish({}),
    });

    async function* read() {
      while (arrived.length || !end) {
        if (!arrived.length) await new Promise<void>((resolve) => (wake = resolve));
        yield* arrived.splice(0) as WireEvent[];
      }
      if ('error' in end) throw end.error;
    }
    async function forward(): Promise<void> {
      for await (const event of transform(read())) {
        if (observer.closed) return;
        observer.next(event as BaseEvent);
      }
      observer.complete();
    }
    forward().catch((error: unknown) => observer.error(error));
    return () => {
      subscription.unsubscribe();
      finish({});
    };
  });
}

/** A snapshot may hold the instructions that the server gave its model. They are not the reader's, and the server adds them anew. */
function withoutInstructions(event: WireEvent, thread: readonly Message[]): WireEvent {
  if (event.type !== 'MESSAGES_SNAPSHOT' || !Array.isArray(event.messages)) return event;
  const isShown = (message: NativeMessage) =>
    !/^(system|developer)$/.test(message?.role) || thread.some((known) => known?.id === message.id);
  return { ...event, messages: event.messages.filter(isShown) };
}

export interface Interception {
  /** The thread as the page shows it. */
  readonly messages: () => readonly Message[];
  /** Called when a run's request has been made. */
  readonly onRequest: () => void;
  /** The application's own middleware may understand events that the client does not, so for its agent they stay as they are. */
  readonly keepsUnrecognized: boolean;
  readonly signal: AbortSignal;
}

/** An agent cannot be rid of a middleware, so each gets one, which serves the runtime that has the agent now. */
const interceptions = new WeakMap<AbstractAgent, Interception>();

/** Until `signal` aborts, the agent gets deltas that arrive together as one, and no ID that it would write over. */
export function intercept(agent: AbstractAgent, interception: Interception): void {
  const middleware: MiddlewareFunction = (input, next) => {
    const { messages, onRequest, keepsUnrecognized, signal } = interceptions.get(agent)!;
    if (signal.aborted) return next.run(input);
    const renameMessage = createMessageRenamer(messages());
    const separate = createSubagentRenamer(messages());
    const calls = createCallRenamer(input.messages);
    const mend = createMender(calls.openCalls);
    const events = next.run({ ...input, messages: withServerCallIds(input.messages) }).pipe(transformChunks(false));
    onRequest();
    return pipeThrough(events, async function* (source) {
      for await (const event of withMergedDeltas(source)) {
        if (keepsUnrecognized && !isRecognizedEvent(event as BaseEvent))
          yield { type: EventType.CUSTOM, name: UNRECOGNIZED, value: event };
        else yield* mend(separate(renameMessage(withoutInstructions(event, input.messages)))).flatMap(calls.rename);
      }
    });
  };
  if (!interceptions.has(agent)) agent.use(middleware);
  interceptions.set(agent, interception);
}

/** Structural, because a framework's integration may bring its own copy of the client. */
export function isHttpAgent(agent: AbstractAgent): agent is HttpAgent {
  return 'fetch' in agent && 'abortController' in agent;
}

/** Until `signal` aborts, the agent reads any valid event stream and names the cause of a failed request. */
export function lendFetch(
  agent: HttpAgent,
  options: () => HttpOptions,
  signal: AbortSignal,
  onRepliedLater: () => void,
): void {
  const own = agent.fetch;
  const http = () => ({ headers: options().headers, fetch: options().fetch ?? (own as typeof fetch) });
  const lent = createEventFetch(http, { onRepliedLater });
  agent.fetch = lent;
  signal.addEventListener('abort', () => {
    if (agent.fetch === lent) agent.fetch = own;
  });
}
