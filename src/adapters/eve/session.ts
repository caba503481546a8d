import {
  SessionFailedError,
  TurnFailedError,
  type Client,
  type EveMessage,
  type SendTurnPayload,
  type SessionStore,
} from 'eve/client';
import { activeTurn, delivery, failure, interaction, waiting } from 'eve/events';
import { refuseBusy } from '../../../runtime/adapter/capabilities.js';
import { DISCONNECTED, errorOf, failureOf } from '../../../runtime/adapter/failure.js';
import type { RuntimeOwner } from '../../../runtime/adapter/owned-runtime.js';
import { refuse } from '../../../runtime/error.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { loadBeforeSend } from '../shared/open-requests.js';
import { explain } from './errors.js';

export type Content = NonNullable<SendTurnPayload['message']>;
type Answer = NonNullable<SendTurnPayload['answers']>[number];

/** About four seconds of attempts. eve's default would hide a dead server for most of a minute. */
const RECONNECT = { maxAttempts: 5 };

function isTurnFailure(error: unknown): boolean {
  return TurnFailedError.is(error) || SessionFailedError.is(error);
}

/** Commands on one `SessionStore`, and what its single `error` field means at each moment. */
export class Session {
  /** The failure of the last attempt to load the session. */
  #loadFailure: ChatFailure | undefined;
  #loading: Promise<void> | undefined;
  #commands = 0;
  /** Whether any attempt to load the session has ended, well or badly. */
  hasAnswered = false;
  /** The store keeps both the error of a command that was refused and its message. The caller has had them back. */
  readonly #returned = new WeakSet<object>();
  readonly #unsent = new Set<string>();

  constructor(
    readonly store: SessionStore,
    private readonly client: Client | undefined,
    private readonly address: string,
    private readonly owner: RuntimeOwner,
  ) {}

  get messages(): readonly EveMessage[] {
    const { messages } = this.store.snapshot;
    if (!this.#unsent.size) return messages;
    // Unsent messages are at the end.
    const start = messages.findLastIndex(({ metadata }) => !metadata?.optimistic) + 1;
    return messages.slice(0, start).concat(messages.slice(start).filter(({ id }) => !this.#unsent.has(id)));
  }

  /** Why the transcript may be behind the server. A stream that breaks between turns reopens with the next command. */
  get cut(): ChatFailure | undefined {
    const { error, status } = this.store.snapshot;
    if (this.#loadFailure) return this.#loadFailure;
    if (!error || status !== 'busy' || this.#commands || this.#returned.has(error) || isTurnFailure(error)) return;
    const explained = explain(error, this.address);
    const cause = failureOf(explained);
    // A refusal, a wrong address or another stream version is no lost connection, and has its own remedy.
    return explained instanceof TypeError || /^(http-4|not-an-api)/.test(cause.code ?? '') ? cause : DISCONNECTED;
  }

  /** Why the last turn, or the session, failed. `send` reports neither. */
  get failure(): ChatFailure | undefined {
    const { view, status, messages } = this.store.snapshot;
    if (status === 'busy') return undefined;
    const cause = failure(view, messages.findLast(({ metadata }) => metadata?.turnId)?.metadata?.turnId);
    return cause && { message: cause.message, code: cause.code };
  }

  /** Replays what the store has missed, and follows the session from there. */
  load(): Promise<void> {
    return (this.#loading ??= this.#load().finally(() => {
      this.#loading = undefined;
      this.hasAnswered = true;
      this.owner.changed();
    }));
  }

  /** `view` is the store that shows this session. */
  async send(message: Content, view: ChatRuntimeStore): Promise<void> {
    if (this.#loading || this.#loadFailure) {
      await loadBeforeSend(view, () => this.load());
      if (this.store.snapshot.status === 'busy') refuseBusy();
    }
    const accepted = this.#command(() => this.store.send({ message, reconnect: RECONNECT }));
    const shown = this.store.snapshot.messages.at(-1);
    try {
      await accepted;
    } catch (error) {
      const unsent = shown?.metadata?.optimistic ? shown : this.store.snapshot.messages.at(-1);
      if (unsent?.metadata?.optimistic) this.#unsent.add(unsent.id);
      this.owner.changed();
      throw error;
    }
  }

  /** Acceptance only means that the answer was queued, so this waits to see what the session made of it. */
  async answer(answer: Answer): Promise<void> {
    if (this.#loading) await this.#loading;
    const { deliveryId } = await this.#command(() => this.store.send({ answers: [answer], reconnect: RECONNECT }));
    await this.#until(() => {
      const { view } = this.store.snapshot;
      const asked = interaction(view, answer.interactionId);
      if (asked?.status !== 'open') return true;
      const { status, reason } = delivery(view, deliveryId) ?? {};
      const { cut } = this;
      if (cut) throw errorOf(cut);
      if (status !== 'settled') return false;
      // One answer of several is taken without settling its request.
      const wait = waiting(view, asked.turnId);
      const awaited = wait?.on === 'interaction' ? wait.interactions : [];
      if (!awaited.some(({ interactionId }) => interactionId === answer.interactionId)) return true;
      throw new Error(reason ?? 'The server did not accept the answer.');
    });
  }

  /** The turn's outcome confirms the stop. The cancellation's own delivery always reads `completed`. */
  async stop(): Promise<void> {
    await this.#command(() => this.store.cancel());
  }

  get turnId(): string | undefined {
    return activeTurn(this.store.snapshot.view)?.turnId;
  }

  async #load(): Promise<void> {
    const { store, client, owner } = this;
    try {
      const sessionId = store.snapshot.session?.sessionId;
      // `resume` takes no reconnect policy, and would retry a wrong address in silence.
      if (client && sessionId) {
        const options = { startIndex: -1, follow: false, reconnect: false, signal: owner.signal } as const;
        for await (const lastEvent of client.sessions.attach(sessionId).stream(options)) void lastEvent;
      }
      owner.signal.throwIfAborted();
      await store.resume();
      this.#loadFailure = undefined;
    } catch (error) {
      const explained = explain(error, this.address);
      this.#loadFailure = failureOf(explained);
      throw explained;
    }
  }

  async #command<Result>(dispatch: () => Promise<Result>): Promise<Result> {
    // A command that waited for the history would open a stream that nothing closes.
    if (this.owner.signal.aborted) refuse('stale', 'The thread has been closed.');
    this.#commands++;
    try {
      return await dispatch();
    } catch (error) {
      if (error instanceof Object) this.#returned.add(error);
      throw explain(error, this.address);
    } finally {
      this.#commands--;
      this.owner.changed();
    }
  }

  /** Resolves when `done` holds or the runtime is disposed of, and rejects with what `done` throws. */
  async #until(done: () => boolean): Promise<void> {
    const { signal } = this.owner;
    let wake = () => {};
    const look = () => wake();
    const unsubscribe = this.store.subscribe(look);
    signal.addEventListener('abort', look);
    try {
      while (!signal.aborted && !done()) await new Promise<void>((resolve) => (wake = resolve));
    } finally {
      unsubscribe();
      signal.removeEventListener('abort', look);
    }
  }
}
