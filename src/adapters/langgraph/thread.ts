import type { BaseMessage } from '@langchain/core/messages';
import { emptyReplyId, withFacts, type Facts } from '../../../runtime/adapter/facts.js';
import { messageOf } from '../../../runtime/adapter/failure.js';
import type { ServerState } from '../../../runtime/conversation/driver.js';
import { isSamePath } from '../../../runtime/conversation/responses.js';
import { isRecord } from '../../../runtime/equal.js';
import type { CallPath, ChatFailure } from '../../../runtime/model/commands.js';
import { History } from './history.js';
import type { LiveRun } from './live-run.js';
import { isToolMessage, marksOf, type Ended } from './messages.js';
import { withPending, withStoredFacts } from './projection.js';
import { idOf, interruptsOf, isActive, isUnfinished, recordsIn, taskErrorOf, type Run, type State } from './records.js';
import { factsOf, receiptsTakenIn, type Receipt } from './receipts.js';
import type { InterruptOptions, Request } from './requests.js';
import { editsSentIn } from './reviews.js';
import type { ServerThread } from './server.js';
import { Subgraphs } from './subgraphs.js';
import { Transcripts, type FactsOfTranscript } from './transcripts.js';
import { forksOf, type Fork, type UnsavedVersion } from './versions.js';

/** What follows a checkpoint although the server has not saved it: the rest of a run that broke off, and messages from outside. */
interface Tail {
  /** The ID of the checkpoint's last message. */
  readonly after: string | undefined;
  readonly messages: readonly BaseMessage[];
  readonly ending?: Ended['ending'];
  readonly failure?: ChatFailure;
}

interface Derived {
  readonly key: string;
  readonly requests: readonly Request[];
  readonly facts: Facts;
  readonly factsOfTranscript: FactsOfTranscript;
  readonly forks: ReadonlyMap<string, Fork>;
  readonly versions: ServerState<BaseMessage>['versions'];
}

/** What is on show of one thread: a checkpoint and its tail, or a run that is under way. It makes no requests. */
export class Thread {
  readonly history: History;
  readonly subgraphs: Subgraphs;
  /** The server's newest checkpoint. Only its interrupts can be answered. */
  head: State | undefined;
  /** The thread's runs, oldest first. */
  runs: readonly Run[] = [];
  /** How many of them the server has listed. The rest are this page's, and another tab's may have come before those. */
  listedRuns = 0;
  live: LiveRun | undefined;
  /** The user's message, while its request is on its way. */
  sending: BaseMessage | undefined;
  /** The run under way carries this page's responses, and has not yet shown that the graph took them. */
  isResuming = false;
  /** The responses that the server has taken from this page. */
  receipts: readonly Receipt[] = [];
  readonly #transcripts: Transcripts;
  #state: State | undefined;
  #stored: readonly BaseMessage[] = [];
  /** By checkpoint ID. */
  readonly #tails = new Map<string, Tail>();
  #derived: Derived | undefined;
  #read: ServerState<BaseMessage> | undefined;
  #shown: ServerState<BaseMessage> | undefined;

  constructor(
    private readonly server: ServerThread,
    private readonly options: () => InterruptOptions,
  ) {
    const idsOf = ({ values }: State) => recordsIn(values, server.messagesKey())?.flatMap((of) => of?.id ?? []) ?? [];
    this.history = new History(server.historyPage, idsOf);
    this.subgraphs = new Subgraphs(server);
    this.#transcripts = new Transcripts(this.subgraphs);
  }

  /** The checkpoint on show, as of the last time that no run was under way. */
  get state(): State | undefined {
    return this.#state;
  }

  get requests(): readonly Request[] {
    return this.#derive(this.read().messages).requests;
  }

  get forks(): ReadonlyMap<string, Fork> {
    return this.#derive(this.read().messages).forks;
  }

  /** How the reply at the end of the thread was cut short, if it was. */
  get ended(): Ended | undefined {
    const { ending, messages } = this.#tail;
    const last = messages.at(-1) ?? this.#stored.at(-1);
    if (!ending || !last?.id || marksOf(last).outside) return undefined;
    return { ending, messageId: last.type === 'ai' ? last.id : emptyReplyId(last.id) };
  }

  isStored({ id }: BaseMessage): boolean {
    return this.#stored.some((stored) => stored.id === id);
  }

  hasTail(state: State): boolean {
    return !!this.#tails.get(idOf(state))?.messages.length;
  }

  /** Makes the next `read` fresh. A token changes only the messages. */
  invalidate(what: 'all' | 'messages' = 'all'): void {
    this.#read = this.#shown = undefined;
    if (what === 'all') this.#derived = undefined;
  }

  show(state: State | undefined): void {
    this.live = undefined;
    this.isResuming = false;
    this.#state = state;
    this.#stored = this.server.messagesIn(state?.values) ?? [];
    this.invalidate();
  }

  /** Shows a run. The tail that it was given as input belongs to the run from now on. */
  begin(live: LiveRun): void {
    const first = this.#tail.messages[0];
    if (first && live.messages.some(({ id }) => id === first.id)) this.#tails.delete(idOf(this.#state));
    this.live = live;
    this.invalidate();
  }

  /** Shows the state that a run left, and keeps and returns what the run had shown beyond it. */
  finish(state: State | undefined, live: LiveRun, run: Run): readonly BaseMessage[] {
    this.show(state);
    const tail = this.#tailLeftBy(run, live.error);
    const brokeOff = !!tail.failure || (run.status === 'interrupted' && !interruptsOf(state).length);
    // A result that the stream has shown is among the writes of its step, which the state includes.
    const isLost = (message: BaseMessage) =>
      !this.isStored(message) && (live.isInput(message) || !isToolMessage(message));
    const messages = brokeOff ? live.unsaved.filter(isLost) : [];
    const ending = messages.length ? (tail.failure ? 'failed' : 'stopped') : tail.ending;
    this.#tails.set(idOf(state), { ...tail, messages, ending });
    return messages;
  }

  /** Keeps the replies that another page saw a run leave after this checkpoint. */
  restoreTail(state: State | undefined, run: Run | undefined, messages: readonly BaseMessage[]): void {
    if (!state || !messages.length || this.hasTail(state)) return;
    const tail = this.#tailLeftBy(run, undefined, state);
    const after = this.server.messagesIn(state.values)?.at(-1)?.id;
    this.#tails.set(idOf(state), { ...tail, after, messages, ending: tail.failure ? 'failed' : 'stopped' });
  }

  /** Drops what a run left after the checkpoint on show. */
  dropTail(): void {
    this.#tails.delete(idOf(this.#state));
    this.invalidate();
  }

  append(message: BaseMessage): void {
    const tail = this.#tail;
    this.#tails.set(idOf(this.#state), { ...tail, messages: [...tail.messages, message] });
    this.invalidate();
  }

  /** The thread with its subgraphs' messages. */
  readShown(): ServerState<BaseMessage> {
    if (this.#shown) return this.#shown;
    const own = this.read();
    const { factsOfTranscript } = this.#derive(own.messages);
    // A node that was stopped has passed nothing on.
    const messages = this.live || this.requests.length ? this.#transcripts.withNodes(own.messages) : own.messages;
    return (this.#shown = { ...own, messages: this.#transcripts.nest(messages, factsOfTranscript) });
  }

  /** The graph's own messages. */
  read(): ServerState<BaseMessage> {
    if (this.#read) return this.#read;
    const { live, sending } = this;
    const tail = live ? undefined : this.#tail;
    const messages = live?.messages ?? this.#stored.concat(tail!.messages, sending ?? []);
    const { facts, versions } = this.#derive(messages);
    const last = messages.at(-1);
    return (this.#read = {
      messages,
      facts,
      versions,
      running: !!live,
      runId: live?.run.run_id,
      failure: tail?.failure,
      openMessageId: live && last?.type === 'ai' ? last.id : undefined,
    });
  }

  get #tail(): Tail {
    const runId = this.#state?.metadata?.run_id;
    // A run that resumes the newest checkpoint can break off before it writes one of its own.
    const resumed = idOf(this.#state) === idOf(this.head) && this.runs.at(-1)?.kwargs?.command && this.runs.at(-1);
    const run = isUnfinished(this.#state) ? resumed || this.runs.findLast(({ run_id }) => run_id === runId) : undefined;
    return this.#tails.get(idOf(this.#state)) ?? this.#tailLeftBy(run);
  }

  /** How the run that wrote the checkpoint on show ended. Without the run's record, the checkpoint's tasks tell. */
  #tailLeftBy(run: Run | undefined, error?: unknown, state = this.#state): Tail {
    const cause = taskErrorOf(state);
    const failed = run ? run.status === 'error' || run.status === 'timeout' : !!cause;
    const failure = failed ? { message: messageOf(error ?? cause ?? 'The run failed.') } : undefined;
    // A run that had not yet taken in its input says nothing about the messages before it.
    const isCut = isUnfinished(state) && !state!.next.includes('__start__');
    const ending = isCut ? (failed ? 'failed' : 'stopped') : undefined;
    return { after: this.#stored.at(-1)?.id, messages: [], ending, failure };
  }

  #derive(messages: readonly BaseMessage[]): Derived {
    const key = `${messages.length}:${messages.at(-1)?.id}`;
    if (this.#derived?.key === key) return this.#derived;
    const { live, runs } = this;
    const isHead = (!live || this.isResuming) && idOf(this.#state) === idOf(this.head);
    const requests = isHead ? this.#transcripts.requestsIn(this.#state, this.#stored, this.options()) : [];
    const resumes = runs.flatMap((run) => (isActive(run) ? [] : [run.kwargs?.command?.resume])).filter(isRecord);
    const answers = (interruptId: string) => resumes.filter((resume) => interruptId in resume).length;

    const receipts = [...receiptsTakenIn(runs.slice(0, this.listedRuns), requests), ...this.receipts];
    const editsSent = editsSentIn(runs);
    const requestFacts = (path?: CallPath) =>
      withPending(
        factsOf(receipts, path),
        requests.filter((request) => isSamePath(request.path, path)),
        answers,
      );
    const factsOfTranscript: FactsOfTranscript = (path, own) =>
      withStoredFacts(requestFacts(path), own, true, editsSent);
    let facts = requestFacts();
    const ended = live ? undefined : this.ended;
    if (ended) facts = withFacts(facts, ended.messageId, { ending: ended.ending });
    facts = withStoredFacts(facts, messages, !!live, editsSent);

    const unsaved = [...this.#tails].flatMap(([checkpoint, { after, messages }]): UnsavedVersion[] =>
      messages[0] ? [{ id: messages[0].id!, after, first: checkpoint, last: checkpoint }] : [],
    );
    const forks = forksOf(messages, this.history, unsaved);
    const versions = new Map([...forks].map(([id, fork]) => [id, { index: fork.index, count: fork.versions.length }]));
    return (this.#derived = { key, requests, facts, factsOfTranscript, forks, versions });
  }
}
