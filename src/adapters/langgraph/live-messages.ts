import type { BaseMessage } from '@langchain/core/messages';
import { joinPieces, messageOfPiece, type Piece } from './stream.js';

/** The messages of one graph or subgraph: those of its last state, and those of the step under way. */
export class LiveMessages {
  /** The messages of the last state that the stream reported. While a run is replayed, that is an earlier one. */
  reported: readonly BaseMessage[] = [];
  #stored: readonly BaseMessage[] = [];
  #storedIds = new Set<string | undefined>();
  /** By ID. */
  readonly #streamed = new Map<string, BaseMessage>();
  readonly #pieces = new Map<string, Piece>();

  get stored(): readonly BaseMessage[] {
    return this.#stored;
  }

  get streamed(): BaseMessage[] {
    return [...this.#streamed.values()];
  }

  isStored({ id }: BaseMessage): boolean {
    return this.#storedIds.has(id);
  }

  /** How many characters of arguments this message has so far. */
  argumentLengthOf(id: string): number {
    return (this.#pieces.get(id)?.calls ?? []).reduce((length, { args }) => length + (args?.length ?? 0), 0);
  }

  addPiece(next: Piece): void {
    const id = next.chunk.id!;
    const earlier = this.#pieces.get(id);
    const piece = earlier ? joinPieces(earlier, next) : next;
    this.#pieces.set(id, piece);
    this.add(messageOfPiece(piece));
  }

  add(message: BaseMessage): void {
    if (!this.isStored(message)) this.#streamed.set(message.id!, message);
  }

  /** Takes a state. Returns `false` for an earlier one: a run that is rejoined is replayed, which must take nothing back. */
  store(messages: readonly BaseMessage[]): boolean {
    this.reported = messages;
    const stored = this.#stored;
    if (messages.length < stored.length && messages.every(({ id }, index) => id === stored[index]?.id)) return false;
    this.#streamed.clear();
    this.#stored = messages;
    this.#storedIds = new Set(messages.map(({ id }) => id));
    return true;
  }
}
