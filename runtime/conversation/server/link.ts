import { DISCONNECTED, errorOf, failureOf } from '../../adapter/failure.js';
import type { ChatFailure } from '../../model/commands.js';
import { createBackoff } from '../backoff.js';
import { isTemporary } from '../delivery.js';

/** Reads one stream to its end, and calls `caughtUp` once the transcript agrees with the server. */
export type Follower = (signal: AbortSignal, caughtUp: () => void) => Promise<void>;

export interface LinkSource {
  readonly follow: Follower;
  /** Whether the server may have more to say, so that the end of a stream is a lost connection. */
  readonly expectsMore: () => boolean;
  readonly isRunning: () => boolean;
  readonly changed: () => void;
  readonly lifetime: AbortSignal;
}

/** The connection to a server that keeps the thread. It comes back by itself after a loss. */
export interface Link {
  /** Why the transcript may be behind the server. */
  readonly failure: () => ChatFailure | undefined;
  /** Whether the link will try again by itself. */
  readonly isRetrying: () => boolean;
  /** Whether any attempt to connect has ended, well or badly. */
  readonly hasAnswered: () => boolean;
  /** Resolves once the transcript agrees with the server, at once if it already does. */
  readonly connect: () => Promise<void>;
  /** Like `connect`, but reads the server's state again if no stream is open, since another tab may have changed it. */
  readonly watch: () => Promise<void>;
  /** Reads the server's state as it is from now on, even if the stream seems to be open or an attempt is under way. */
  readonly refresh: () => Promise<void>;
  /** Follows a stream that a command opens. The one before it is closed only when this one has caught up. */
  readonly replace: (follow: Follower, signal: AbortSignal) => Promise<void>;
}

/** A server that is starting can accept a request and never answer it. */
const CONNECT_TIMEOUT = 60_000;

const CLOSED: ChatFailure = { code: 'network', message: 'The server closed the connection without answering.' };
const SILENT: ChatFailure = { code: 'network', message: 'The server did not answer in time.' };

export function createLink({ follow, expectsMore, isRunning, changed, lifetime }: LinkSource): Link {
  /** The stream that has caught up and is still open. */
  let current: AbortController | undefined;
  let connecting: Promise<void> | undefined;
  let synced = false;
  let answered = false;
  let failure: ChatFailure | undefined;
  // A failed attempt shows as the link's failure.
  const backoff = createBackoff(() => void (synced || (connecting ?? attempt()).catch(() => {})), lifetime);

  function handleEnd(): void {
    current = undefined;
    if (!expectsMore()) return;
    synced = false;
    // Proxies close quiet streams. That is news only if it cuts a reply, or if the server stays away.
    if (isRunning()) failure = DISCONNECTED;
    backoff.schedule();
    changed();
  }

  function open(follower: Follower, signal: AbortSignal): Promise<void> {
    const stream = new AbortController();
    return new Promise((resolve, reject) => {
      let hasCaughtUp = false;
      const caughtUp = () => {
        if (hasCaughtUp || stream.signal.aborted) return;
        hasCaughtUp = synced = answered = true;
        current?.abort();
        current = stream;
        failure = connecting = undefined;
        changed();
        resolve();
      };
      const end = (error: unknown) => {
        stream.abort();
        reject(((signal.aborted ? signal.reason : error) as Error | undefined) ?? errorOf(CLOSED));
        if (current === stream) handleEnd();
      };
      follower(AbortSignal.any([stream.signal, lifetime, signal]), caughtUp).then(end, end);
    });
  }

  function handleFailure(error: unknown): never {
    connecting = undefined;
    answered = true;
    // While the server is merely away, the news is still that the run's outcome is unknown.
    failure = isRunning() && isTemporary(error) ? DISCONNECTED : failureOf(error);
    if (isTemporary(error)) backoff.schedule();
    else backoff.reset();
    changed();
    throw error;
  }

  function attempt(): Promise<void> {
    if (lifetime.aborted) return Promise.reject(lifetime.reason as Error);
    current?.abort();
    current = undefined;
    synced = false;
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(errorOf(SILENT)), CONNECT_TIMEOUT);
    const opened = open(follow, patience.signal).finally(() => clearTimeout(timer));
    const attempted = opened.catch(handleFailure);
    // A follower with nothing to load has caught up already.
    if (!synced) connecting = attempted;
    return attempted;
  }

  function attemptNow(): Promise<void> {
    backoff.reset();
    return connecting ?? attempt();
  }

  return {
    failure: () => failure,
    isRetrying: () => !!failure && (backoff.isActive() || !!connecting),
    hasAnswered: () => answered,
    connect: () => (synced ? Promise.resolve() : attemptNow()),
    watch: () => (current ? Promise.resolve() : attemptNow()),
    refresh: () => connecting?.then(attemptNow) ?? attemptNow(),
    replace: open,
  };
}
