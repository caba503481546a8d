import { withCapabilities } from '../../../../runtime/adapter/capabilities.js';
import { DISCONNECTED, errorOf } from '../../../../runtime/adapter/failure.js';
import { createRuntimeOwner, type OwnedRuntime } from '../../../../runtime/adapter/owned-runtime.js';
import { ChatRuntimeError, refuse, settledError } from '../../../../runtime/error.js';
import { createId } from '../../../../runtime/id.js';
import type { ChatFailure, ChatStatus, InputAnswer } from '../../../../runtime/model/commands.js';
import type { ChatPart } from '../../../../runtime/model/parts.js';
import type { ChatRuntimeInput } from '../../../../runtime/model/snapshot.js';
import { converterFor, type AddressedFile } from '../attachments.js';
import { AWAITING_ANSWER } from '../open-requests.js';
import type { FileOptions, RuntimeOptions } from '../options.js';
import type { SavedThread } from '../saved.js';
import { Batch, type Answers } from './batch.js';
import { isPrompt, Notes, type Dialect, type NativeMessage, type SavedNotes } from './notes.js';
import type { Interrupt, Outcome, Request } from './requests.js';
import { payloadOf } from './schema.js';

/** The client's side of a thread. A command that starts a run returns at once, and reports through the thread. */
export interface Driver<Native> {
  readonly threadId: string;
  readonly messages: () => readonly Native[];
  readonly userMessage: (text: string, files: readonly AddressedFile[]) => Native;
  /** A user's message with new text and the same files. */
  readonly withText: (native: Native, text: string) => Native;
  /** Drops every message from `index` on, and any interrupts, then appends `prompt` and runs. */
  readonly runFrom: (index: number, prompt: Native) => void;
  readonly resume: (answers: Answers) => void;
  readonly stop: () => void;
  /** Whether the client is still restoring the thread, which would overwrite a new turn. */
  readonly isLoading?: () => boolean;
}

export interface ThreadOptions<Native> extends RuntimeOptions<Native>, FileOptions {}

export interface SavedWithNotes<Native> extends SavedThread<Native> {
  readonly notes: SavedNotes;
}

export type RunEnding = 'complete' | 'stopped' | ChatFailure;

interface Run {
  id?: string;
  /** How many parts the turn had when the run began. */
  readonly parts: number;
  started: boolean;
}

const NOT_SENT = 'The run was stopped before the server took the answer.';

/** The status, requests and commands of one thread whose client holds the messages and sends them with each run. */
export class Thread<Native extends NativeMessage> {
  readonly owner = createRuntimeOwner();
  readonly notes: Notes<Native>;
  batch: Batch | undefined;
  run: Run | undefined;
  #failure: ChatFailure | undefined;
  #announcement: ReturnType<typeof setTimeout> | undefined;
  /** Settles the command that completed the batch. */
  #delivery: { resolve: () => void; reject: (error: unknown) => void } | undefined;

  constructor(
    private readonly dialect: Dialect<Native>,
    private readonly driver: Driver<Native>,
    private readonly options: ThreadOptions<Native>,
    saved?: SavedWithNotes<Native>,
  ) {
    this.notes = new Notes(dialect, driver.messages, saved?.notes);
    this.#failure = saved?.failure;
    this.owner.signal.addEventListener('abort', () =>
      this.#settle(new ChatRuntimeError('stale', 'The thread was closed before the server took the answer.')),
    );
  }

  begin(id?: string): void {
    this.run = { id, parts: this.#countParts(), started: false };
    this.#failure = undefined;
    this.owner.changed();
  }

  /** The server has begun to answer. */
  started(): void {
    if (!this.run || this.run.started) return;
    this.run.started = true;
    this.batch?.accept();
    this.#settle();
    this.owner.changed();
  }

  hasGrown(): boolean {
    return !!this.run && this.#countParts() > this.run.parts;
  }

  /** Returns whether the server refused the batch, or never got it, so that its requests are open again. */
  end(ending: RunEnding): boolean {
    const failure = typeof ending === 'object' ? ending : undefined;
    if (ending === 'complete' || this.hasGrown()) this.started();
    const refused = failure && failure.code !== DISCONNECTED.code && !this.hasGrown();
    const reopens = !!this.batch && (!this.run?.started || !!refused);
    this.run = undefined;
    this.#failure = failure;
    if (reopens) {
      this.batch?.reopen();
      this.#settle(errorOf(failure ?? { message: NOT_SENT }));
    } else {
      this.batch = undefined;
      if (ending === 'stopped') this.notes.markReply('stopped');
      else if (failure && (failure.code === DISCONNECTED.code || this.notes.lastReply())) this.notes.markReply('error');
    }
    this.owner.changed();
    return reopens;
  }

  /** Reports a failure outside any run, or with `undefined` its end. */
  fail(failure: ChatFailure | undefined): void {
    this.#failure = failure;
    this.owner.changed();
  }

  /** Tells the thread which interrupts the client holds. */
  pause(interrupts: readonly Interrupt[]): void {
    const idsOf = (list: readonly Interrupt[] = []) => JSON.stringify(list.map(({ id }) => id));
    if (idsOf(interrupts) === idsOf(this.batch?.open)) return;
    this.batch?.answers.clear();
    this.batch?.accept();
    this.batch = interrupts.length ? new Batch(this.notes, interrupts) : undefined;
    this.#settle(settledError());
    this.owner.changed();
  }

  /** Keeps an event that the client's messages have no place for. */
  keep(part: ChatPart): void {
    this.notes.keep({ id: createId(), ...part });
    // Each change projects the whole reply again, so a burst of events is announced once.
    this.#announcement ??= setTimeout(() => {
      this.#announcement = undefined;
      this.owner.changed();
    });
  }

  /** The thread as it would be if the page closed now: a run is cut off, and answers not yet accepted are open. */
  save(): SavedWithNotes<Native> {
    const { threadId, messages } = this.driver;
    const notes = new Notes(this.dialect, messages, this.notes.save());
    const waiting = !!this.batch?.open.length;
    if (waiting) this.batch?.showPending(notes);
    else if (this.run) notes.markReply('error');
    const failure = this.run && !waiting ? DISCONNECTED : this.#failure;
    return { threadId, messages: [...messages()], notes: notes.save(), ...(failure && { failure }) };
  }

  createStore<Extras extends object>(extras: Extras): OwnedRuntime & Readonly<Extras> {
    return this.owner.createStore(() => this.#read(), extras);
  }

  #countParts(): number {
    return this.notes.turn().reduce((sum, native) => sum + (this.notes.draft(native)?.parts.length ?? 0), 0);
  }

  #settle(error?: unknown): void {
    if (error) this.#delivery?.reject(error);
    else this.#delivery?.resolve();
    this.#delivery = undefined;
  }

  #answer(request: Request | undefined, outcome: Outcome): Promise<void> | undefined {
    const { batch } = this;
    if (!batch || !request) throw settledError();
    if (!batch.answer(request, outcome)) return void this.owner.changed();
    return new Promise((resolve, reject) => {
      this.#delivery = { resolve, reject };
      try {
        this.driver.resume(batch.answers);
      } catch (error) {
        batch.reopen();
        this.#settle(error);
        this.owner.changed();
      }
    });
  }

  #send(text: string, files: readonly AddressedFile[] = []): void {
    // Reading files takes time, and the client loses a message that is added during a run.
    if (this.run || this.batch) refuse('unavailable', 'The agent is busy. Wait for it, then send again.');
    this.driver.runFrom(this.driver.messages().length, this.driver.userMessage(text, files));
  }

  #askAgain(matches: (native: Native) => boolean, text?: string): void {
    const { messages, withText, runFrom } = this.driver;
    const index = messages().findLastIndex(matches);
    const prompt = messages()[index] ?? refuse('stale', 'There is no message to send again. Write a new one.');
    const replaced = messages().slice(index);
    runFrom(index, text === undefined ? prompt : withText(prompt, text));
    this.pause([]);
    this.notes.forget(replaced.map((native) => native?.id));
    this.owner.changed();
  }

  readonly #commands = {
    send: ({ text }) => this.#send(text),
    stop: () => this.driver.stop(),
    retry: () => this.#askAgain(isPrompt),
    editAndResubmit: ({ messageId, text }) => this.#askAgain((native) => native?.id === messageId, text),
    respondToToolApproval: ({ approvalId, approved, reason }) =>
      this.#answer(this.batch?.find(approvalId), { type: 'decided', approved, reason }),
  } satisfies Omit<ChatRuntimeInput['controller'], 'status'>;

  readonly #inputRequests = {
    respond: (answer: InputAnswer) => {
      const request = this.batch?.find(answer.requestId);
      if (!request && this.options.inputRequests) return this.options.inputRequests.respond(answer);
      const payload = payloadOf(request?.interrupt.responseSchema ?? {}, answer.values);
      return this.#answer(request, { type: 'answered', values: answer.values, payload });
    },
  };

  #read(): ChatRuntimeInput {
    const { run, options, driver } = this;
    // Until the server takes the answers, the paused calls are not running.
    const messages = this.notes.project(!!run?.started, options);
    const working: ChatStatus = run?.started && messages.at(-1)?.actor !== 'user' ? 'streaming' : 'submitted';
    const loading = driver.isLoading?.();
    const canStart = !run && (loading ? 'The thread is still loading.' : true);
    return withCapabilities(
      {
        identity: { threadId: driver.threadId, revision: options.revision ?? 0, ...(run?.id && { runId: run.id }) },
        messages,
        controller: {
          ...this.#commands,
          status: run ? working : this.#failure ? 'error' : 'ready',
          error: this.#failure,
          loading,
        },
        attachments: converterFor(options, (text, files) => this.#send(text, files)),
        inputRequests: this.#inputRequests,
      },
      {
        availability: options.availability,
        native: {
          send: !run && this.batch ? AWAITING_ANSWER : canStart,
          retry: canStart,
          edit: canStart,
          toolApproval: !run,
          clarification: !run || !this.batch?.open.length,
        },
      },
    );
  }
}
