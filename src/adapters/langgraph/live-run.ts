import type { BaseMessage } from '@langchain/core/messages';
import { mergeDeltas } from '../../../runtime/conversation/bursts.js';
import type { Run, State } from './records.js';
import type { ServerThread } from './server.js';
import { joinPieces, mergeEvents, messageOfPiece, readRunEvents, type Piece, type RunEvent } from './stream.js';

/** Arguments are parsed anew for each delta that shows, so the wait between two grows by a millisecond for this many characters. */
const ARGUMENT_LENGTH_PER_MILLISECOND = 2000;

/** What a run has shown so far. It outlasts a lost connection, and goes on from the last event that it had. */
export class LiveRun {
  /** The data of the run's `error` event. */
  error: unknown;
  /** The graph has reported its state, so it has taken the run's input or answers. */
  hasBegun = false;
  #stored: readonly BaseMessage[] = [];
  #storedIds = new Set<string | undefined>();
  /** The messages of the step under way, by ID. */
  readonly #streamed = new Map<string, BaseMessage>();
  readonly #pieces = new Map<string, Piece>();
  #lastEventId: string | undefined;

  constructor(
    private readonly server: ServerThread,
    readonly run: Run,
    /** The checkpoint that the run started from, or a later one of its own. */
    readonly base: State | undefined,
    private input: readonly BaseMessage[],
  ) {
    this.#store(server.messagesIn(base?.values) ?? []);
  }

  get messages(): readonly BaseMessage[] {
    return this.#stored.concat(this.unsaved);
  }

  /** What shows although no checkpoint has it yet. */
  get unsaved(): readonly BaseMessage[] {
    return [...this.input.filter(({ id }) => !this.#storedIds.has(id)), ...this.#streamed.values()];
  }

  isInput(message: BaseMessage): boolean {
    return this.input.includes(message);
  }

  /** Reads the run's events until the stream ends. */
  async read(signal: AbortSignal, changed: () => void): Promise<void> {
    const events = readRunEvents(this.server.events(this.run.run_id, this.#lastEventId, signal));
    for await (const event of mergeDeltas(events, { merge: mergeEvents, waitAfter: this.#waitAfter })) {
      if (signal.aborted) return;
      this.#lastEventId = event.id ?? this.#lastEventId;
      this.#apply(event);
      if (event.type !== 'other') changed();
    }
  }

  readonly #waitAfter = (event: RunEvent): number => {
    const calls = (event.type === 'piece' && this.#pieces.get(event.piece.chunk.id!)?.calls) || [];
    return calls.reduce((length, { args }) => length + (args?.length ?? 0), 0) / ARGUMENT_LENGTH_PER_MILLISECOND;
  };

  #apply(event: RunEvent): void {
    if (event.type === 'error') this.error = event.data;
    else if (event.type === 'result') this.#show(event.message);
    else if (event.type === 'piece') {
      const id = event.piece.chunk.id!;
      const earlier = this.#pieces.get(id);
      const piece = earlier ? joinPieces(earlier, event.piece) : event.piece;
      this.#pieces.set(id, piece);
      this.#show(messageOfPiece(piece));
    } else if (event.type === 'values') {
      this.hasBegun = true;
      const messages = this.server.messagesIn(event.data);
      // A run that is rejoined is replayed from its start, which must not take back what its checkpoints have shown.
      const isReplay = messages && messages.length < this.#stored.length && this.#startsWith(messages);
      if (isReplay || !messages) return;
      this.#streamed.clear();
      this.#store(messages);
      this.input = [];
    }
  }

  #startsWith(messages: readonly BaseMessage[]): boolean {
    return messages.every(({ id }, index) => id === this.#stored[index]?.id);
  }

  #show(message: BaseMessage): void {
    if (!this.#storedIds.has(message.id)) this.#streamed.set(message.id!, message);
  }

  #store(messages: readonly BaseMessage[]): void {
    this.#stored = messages;
    this.#storedIds = new Set(messages.map(({ id }) => id));
  }
}
