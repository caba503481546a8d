import type { BaseMessage } from '@langchain/core/messages';
import { mergeDeltas } from '../../../runtime/conversation/bursts.js';
import { LiveMessages } from './live-messages.js';
import type { Run, State } from './records.js';
import type { ServerThread } from './server.js';
import { mergeEvents, readRunEvents, type RunEvent } from './stream.js';
import type { Subgraphs } from './subgraphs.js';

/** Arguments are parsed anew for each delta that shows, so the wait between two grows by a millisecond for this many characters. */
const ARGUMENT_LENGTH_PER_MILLISECOND = 2000;

/** What a run has shown so far. It outlasts a lost connection, and goes on from the last event that it had. */
export class LiveRun {
  /** The data of the run's `error` event. */
  error: unknown;
  /** The graph has reported its state, so it has taken the run's input or answers. */
  hasBegun = false;
  readonly #own = new LiveMessages();
  #lastEventId: string | undefined;

  constructor(
    private readonly server: ServerThread,
    readonly run: Run,
    /** The checkpoint that the run started from, or a later one of its own. */
    readonly base: State | undefined,
    private input: readonly BaseMessage[],
  ) {
    this.#own.store(server.messagesIn(base?.values) ?? []);
  }

  get messages(): readonly BaseMessage[] {
    return this.#own.stored.concat(this.unsaved);
  }

  /** What shows although no checkpoint has it yet. */
  get unsaved(): readonly BaseMessage[] {
    return [...this.input.filter((message) => !this.#own.isStored(message)), ...this.#own.streamed];
  }

  isInput(message: BaseMessage): boolean {
    return this.input.includes(message);
  }

  /** Reads the run's events until the stream ends. */
  async read(subgraphs: Subgraphs, signal: AbortSignal, changed: () => void): Promise<void> {
    const events = readRunEvents(this.server.events(this.run.run_id, this.#lastEventId, signal));
    const waitAfter = (event: RunEvent) => {
      const graph = event.namespace ? subgraphs.get(event.namespace)?.messages : this.#own;
      const length = event.type === 'piece' && graph?.argumentLengthOf(event.piece.chunk.id!);
      return (length || 0) / ARGUMENT_LENGTH_PER_MILLISECOND;
    };
    for await (const event of mergeDeltas(events, { merge: mergeEvents, waitAfter })) {
      if (signal.aborted) return;
      this.#lastEventId = event.id ?? this.#lastEventId;
      if (!event.namespace) this.#apply(event);
      subgraphs.apply(event, this.#own);
      if (event.type !== 'other') changed();
    }
  }

  #apply(event: RunEvent): void {
    if (event.type === 'error') this.error = event.data;
    else if (event.type === 'result') this.#own.add(event.message);
    else if (event.type === 'piece') this.#own.addPiece(event.piece);
    else if (event.type === 'values') {
      this.hasBegun = true;
      const messages = this.server.messagesIn(event.data);
      if (messages && this.#own.store(messages)) this.input = [];
    }
  }
}
