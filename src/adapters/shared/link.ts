import { DISCONNECTED, failureOf } from '../../../runtime/adapter/failure.js';
import type { RuntimeOwner } from '../../../runtime/adapter/owned-runtime.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import { RequestError } from './http.js';

/** Reads one stream to its end, and calls `caughtUp` once the transcript agrees with the server. */
export type Follower = (signal: AbortSignal, caughtUp: () => void) => Promise<void>;

export interface LinkSource {
  readonly follow: Follower;
  /** Whether the server may have more to say, so that the end of a stream is a cut. */
  readonly expectsMore: () => boolean;
  readonly isRunning: () => boolean;
}

export interface Link {
  /** Why the transcript may be behind the server. */
  readonly failure: () => ChatFailure | undefined;
  /** Whether any attempt to connect has ended, well or badly. */
  readonly hasAnswered: () => boolean;
  /** Resolves once the transcript agrees with the server, at once if it already does. */
  readonly connect: () => Promise<void>;
  /** Reads the server's state again, even if the stream seems to be open. */
  readonly refresh: () => Promise<void>;
  /** Follows a stream that a command opens. The one before it is closed only when this one has caught up. */
  readonly replace: (follow: Follower, signal: AbortSignal) => Promise<void>;
}

/** After these waits the failure stays on screen, until the reader or a command asks again. */
const RETRY_DELAYS = [1000, 2000, 4000];
/** A stream that lasts this long earns a new round of retries. */
const HEALTHY_AFTER = 10_000;

/** A server that is starting can accept a request and never answer it. */
const CONNECT_TIMEOUT = 60_000;

const isRefusal = (error: unknown) => error instanceof RequestError && (error.status ?? 500) < 500;

/** Keeps one event stream open for a client that does not reconnect, or that does so without telling anyone. */
export function createLink(owner: RuntimeOwner, { follow, expectsMore, isRunning }: LinkSource): Link {
  let current: AbortController | undefined;
  let connecting: Promise<void> | undefined;
  let synced = false;
  let answered = false;
  let failure: ChatFailure | undefined;
  let retries = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  owner.signal.addEventListener('abort', () => clearTimeout(timer));

  function retryLater(): void {
    const delay = RETRY_DELAYS[retries++];
    if (delay === undefined || owner.signal.aborted) return;
    timer = setTimeout(() => {
      attempt().catch((error: unknown) => isRefusal(error) || retryLater());
    }, delay);
  }

  function handleEnd(lasted: number): void {
    current = undefined;
    if (!expectsMore()) return;
    synced = false;
    // Proxies close quiet streams. That is news only if it cuts a reply, or if the server stays away.
    if (isRunning()) failure = DISCONNECTED;
    if (lasted > HEALTHY_AFTER) retries = 0;
    retryLater();
    owner.changed();
  }

  function open(follower: Follower, signal: AbortSignal): Promise<void> {
    const stream = new AbortController();
    const startedAt = Date.now();
    return new Promise((resolve, reject) => {
      const caughtUp = () => {
        if (current === stream || stream.signal.aborted) return;
        current?.abort();
        current = stream;
        synced = answered = true;
        failure = connecting = undefined;
        clearTimeout(timer);
        owner.changed();
        resolve();
      };
      const end = (error: unknown) => {
        stream.abort();
        const cause = (signal.aborted ? signal.reason : error) as Error | undefined;
        reject(cause ?? new RequestError('network', 'The server closed the connection without answering.'));
        if (current === stream) handleEnd(Date.now() - startedAt);
      };
      follower(AbortSignal.any([stream.signal, owner.signal, signal]), caughtUp).then(end, end);
    });
  }

  function attempt(): Promise<void> {
    if (owner.signal.aborted) return Promise.reject(owner.signal.reason as Error);
    clearTimeout(timer);
    current?.abort();
    current = undefined;
    synced = false;
    const patience = new AbortController();
    const silence = new RequestError('network', 'The server did not answer in time.');
    // Catching up clears this timer.
    timer = setTimeout(() => patience.abort(silence), CONNECT_TIMEOUT);
    return (connecting = open(follow, patience.signal).catch((error: unknown) => {
      clearTimeout(timer);
      connecting = undefined;
      answered = true;
      // While the server is merely away, the news is still that the run's outcome is unknown.
      failure = isRunning() && !isRefusal(error) ? DISCONNECTED : failureOf(error);
      owner.changed();
      throw error;
    }));
  }

  function refresh(): Promise<void> {
    retries = 0;
    return connecting ?? attempt();
  }

  return {
    failure: () => failure,
    hasAnswered: () => answered,
    connect: () => (synced ? Promise.resolve() : refresh()),
    refresh,
    replace(follower, signal) {
      retries = 0;
      return open(follower, signal);
    },
  };
}
