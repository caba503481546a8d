import { HumanMessage, type MessageContent } from '@langchain/core/messages';
import type { Run } from '@langchain/langgraph-sdk';
import { NO_FACTS, withFacts, type Facts } from '../../../runtime/adapter/facts.js';
import { DISCONNECTED, failureOf } from '../../../runtime/adapter/failure.js';
import { refuse, settledError } from '../../../runtime/error.js';
import { createId } from '../../../runtime/id.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { MessageStatus } from '../../../runtime/model/message.js';
import { AWAITING_ANSWER } from '../shared/open-requests.js';
import { responseOf, withClosed, type Answer } from './answers.js';
import { Connection } from './connection.js';
import { idOf, type State } from './history.js';
import { carriersOf, withDenials, withPending } from './projection.js';
import { requestsOf, resumeValues, type InterruptOptions, type Request } from './requests.js';
import { RunWatch } from './run-watch.js';
import { interruptsOf, type ServerThread } from './server.js';
import { Transcript } from './transcript.js';

export interface SessionOptions extends InterruptOptions {
  readonly assistantId: string;
  readonly fetch?: typeof fetch;
  readonly onThreadId?: (threadId: string) => void;
}

/** A run to start: the messages that stay, the user's new message if any, and the checkpoint to fork from. */
export interface Turn {
  readonly keep: number;
  readonly content?: MessageContent;
  readonly forkFrom?: string;
}

/** One thread. The stream supplies tokens; whether a run is over, and what it left, comes from the server's records. */
export class Session {
  readonly transcript = new Transcript();
  state: State | undefined;
  facts: Facts = NO_FACTS;
  requests: readonly Request[] = [];
  failure: ChatFailure | undefined;
  /** What is on show may be behind the server, until `open` succeeds. */
  detached = false;
  /** Rises with each state that is taken from the server. */
  version = 0;
  watch: RunWatch | undefined;
  /** This session has made the thread on the server. */
  created = false;
  /** The command or the load that is on its way. */
  #pending: Promise<unknown> | undefined;
  #starting = false;
  #connection: Connection | undefined;
  #head: string | undefined;
  #answers = new Map<string, Answer>();
  /** A node that asks twice reuses its interrupt's ID. */
  #questionRevision = 0;
  #cutReply: string | undefined;

  constructor(
    readonly server: ServerThread,
    private readonly options: SessionOptions,
    private readonly changed: () => void,
  ) {
    server.signal.addEventListener('abort', () => this.#hangUp());
  }

  get busy(): boolean {
    return this.#starting || !!this.watch;
  }

  /** Loads the thread, and rejoins a run that is under way. */
  open(): Promise<void> {
    return this.#exclusively(() => this.#open());
  }

  /** Runs `action` on a thread that is loaded and has no run. */
  whenIdle(action: () => Promise<void>): Promise<void> {
    return this.#exclusively(async () => {
      if (this.detached) await this.#open();
      if (this.watch) refuse('unavailable', 'A run is under way. Wait for it, or stop it.');
      await action();
    });
  }

  async start({ keep, content, forkFrom: forkPoint }: Turn): Promise<void> {
    const { transcript } = this;
    const before = transcript.messages;
    const added = content === undefined ? [] : [new HumanMessage({ id: createId(), content })];
    const shown = [...before.slice(0, keep), ...added];
    // A run that was stopped early never saved the user's message, and the model should see what the user sees.
    const unsaved = shown
      .slice(shown.findLastIndex((message) => transcript.isStored(message)) + 1)
      .flatMap(({ type, id, content }) => (type === 'human' ? { type, id, content } : []));
    // The server would take any input as the answer.
    if (unsaved.length && this.requests.length) refuse('unavailable', AWAITING_ANSWER);
    const tip = this.state && idOf(this.state);
    const forkFrom = forkPoint ?? (tip === this.#head ? undefined : tip);
    const input = unsaved.length ? { [this.server.messagesKey]: unsaved } : null;

    this.#starting = true;
    transcript.show(shown);
    this.changed();
    try {
      const connection = await this.#connect();
      transcript.ignore(connection.messages);
      const runId = await connection.submit(input, forkFrom);
      transcript.forget(before.slice(keep));
      this.#closeRequests();
      this.#follow(runId, forkFrom);
    } catch (error) {
      transcript.show(before);
      this.#hangUp();
      throw error;
    } finally {
      this.#starting = false;
      this.changed();
    }
  }

  /** LangGraph takes the answers to all open requests at once, so earlier ones wait here and stay pending. */
  answer(requestId: string, answer: Answer): Promise<void> {
    return this.whenIdle(async () => {
      const { requests } = this;
      if (!requests.some(({ id }) => id === requestId)) throw settledError();
      const answers = new Map(this.#answers).set(requestId, answer);
      if (answers.size === requests.length) {
        try {
          const connection = await this.#connect();
          this.transcript.ignore(connection.messages);
          await connection.resume(resumeValues(requests, (request) => responseOf(request, answers.get(request.id)!)));
        } catch (error) {
          // It may have arrived all the same, or have been answered elsewhere.
          await this.#open().catch(() => {});
          throw error;
        }
        this.#closeRequests(answers);
        this.#follow(undefined);
        this.changed();
      } else this.#answers = answers;
    });
  }

  async stop(): Promise<void> {
    await this.#pending;
    await this.watch?.cancel();
  }

  /** Shows the tip of another branch. The next turn continues it. */
  async checkOut(checkpointId: string): Promise<void> {
    if (this.requests.length) refuse('unavailable', AWAITING_ANSWER);
    const state = await this.server.stateAt(checkpointId);
    this.transcript.forget(this.transcript.messages);
    this.failure = undefined;
    this.#adopt(state);
    this.changed();
  }

  #exclusively(action: () => Promise<void>): Promise<void> {
    const done = this.#pending ? this.#pending.then(action) : action();
    const release = (): void => {
      if (this.#pending === pending) this.#pending = undefined;
    };
    const pending = done.then(release, release);
    this.#pending = pending;
    return done;
  }

  async #open(): Promise<void> {
    this.#hangUp();
    try {
      const run = await this.server.activeRun();
      const state = await this.server.latestState();
      if (this.#cutReply) this.facts = withFacts(this.facts, this.#cutReply, { status: undefined });
      this.#cutReply = undefined;
      this.detached = false;
      this.#head = state && idOf(state);
      if (!run) return this.#settle(state);
      this.#adopt(state, false);
      await this.#connect();
      this.#follow(run.run_id);
    } catch (error) {
      this.#detach(failureOf(error));
      throw error;
    } finally {
      this.changed();
    }
  }

  async #connect(): Promise<Connection> {
    const { server, options } = this;
    if (!this.state && !this.created) {
      await server.create();
      this.created = true;
      // Apart from the send, which a callback that throws must not fail.
      queueMicrotask(() => options.onThreadId?.(server.id));
    }
    server.signal.throwIfAborted();
    const connection = (this.#connection ??= new Connection({
      client: server.client,
      threadId: server.id,
      messagesKey: server.messagesKey,
      assistantId: options.assistantId,
      fetch: options.fetch,
      onMessages: () => this.watch && this.transcript.follow(connection.messages) && this.changed(),
      onRunEnd: () => this.watch?.check(),
      onCut: (final) => {
        // Nothing is lost by a stream that breaks between runs: the next command opens another.
        if (!this.watch && !this.#pending) this.#hangUp();
        else if (final && this.watch) this.#detach(DISCONNECTED);
      },
    }));
    await connection.ready;
    return connection;
  }

  #hangUp(): void {
    this.watch?.close();
    this.#connection?.close();
    this.watch = this.#connection = undefined;
  }

  #follow(runId: string | undefined, forkFrom?: string): void {
    if (this.server.signal.aborted) return;
    this.failure = undefined;
    this.watch = new RunWatch(this.server, runId, {
      onIdentified: this.changed,
      readState: async () => {
        const latest = await this.server.latestState();
        // A fork that ended before it saved anything is not the newest state, yet it is the one on show.
        const noTrace = forkFrom && latest && idOf(latest) === this.#head && !interruptsOf(latest).length;
        return noTrace ? this.server.stateAt(forkFrom) : latest;
      },
      onEnd: (state, run) => {
        this.watch = undefined;
        if (state && idOf(state) !== forkFrom) this.#head = idOf(state);
        this.#settle(state, run);
        this.changed();
      },
      onLost: (error) => this.#detach(failureOf(error).code?.startsWith('http-4') ? failureOf(error) : DISCONNECTED),
    });
    this.transcript.follow(this.#connection?.messages ?? []);
  }

  #detach(failure: ChatFailure): void {
    if (this.watch) this.#cutReply = this.#markReply('error');
    this.#hangUp();
    this.detached = true;
    this.failure = failure;
    this.changed();
  }

  /** Takes the state that the last run left. `run` is missing for one that ended unobserved. */
  #settle(state: State | undefined, run?: Run): void {
    const cause = state?.tasks?.find(({ error }) => error)?.error;
    const unfinished = !!state?.next?.length && !interruptsOf(state).length;
    const failed = run ? run.status === 'error' || run.status === 'timeout' : unfinished && !!cause;
    const stopped = run ? run.status === 'interrupted' && !interruptsOf(state).length : unfinished && !cause;
    if (failed || stopped) this.transcript.keepUnsaved(this.transcript.messages, this.server.messagesOf(state));
    this.#adopt(state);
    const last = this.transcript.messages.at(-1);
    const cutShort = last && (unfinished || !this.transcript.isStored(last));
    // After a tool's result it is the next reply that failed, and retry goes on from that result.
    if (cutShort && (stopped || (failed && last.type !== 'tool'))) this.#markReply(failed ? 'error' : 'stopped');
    this.failure = failed ? { message: cause ?? this.#connection?.runError ?? 'The run failed.' } : undefined;
  }

  /** Only the newest checkpoint of an idle thread can be resumed, so only it has requests. */
  #adopt(state: State | undefined, idle = true): void {
    const messages = this.server.messagesOf(state);
    const resumable = idle && state && idOf(state) === this.#head;
    const requests = requestsOf(messages, resumable ? interruptsOf(state) : [], this.options);
    const unchanged = requests.length > 0 && this.requests.length > 0 && idOf(state!) === idOf(this.state!);
    if (!unchanged) this.#closeRequests();
    this.state = state;
    this.requests = requests;
    this.version++;
    this.facts = withPending(withDenials(this.facts, messages), requests, this.#questionRevision);
    const carriers = carriersOf(messages, requests);
    if (carriers.length) this.transcript.keepUnsaved([...messages, ...carriers], messages);
    this.transcript.showStored(messages);
  }

  #closeRequests(answers?: ReadonlyMap<string, Answer>): void {
    if (!this.requests.length) return;
    for (const request of this.requests)
      this.facts = withClosed(this.facts, request, this.#questionRevision, answers?.get(request.id));
    this.requests = [];
    this.#answers = new Map();
    this.#questionRevision++;
  }

  #markReply(status: MessageStatus): string | undefined {
    const reply = this.transcript.messages.findLast(({ type }) => type !== 'tool');
    if (reply?.type !== 'ai' || !reply.id) return undefined;
    this.facts = withFacts(this.facts, reply.id, { status });
    return reply.id;
  }
}
