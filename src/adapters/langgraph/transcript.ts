import type { BaseMessage } from '@langchain/core/messages';

/**
 * The messages on show: the server's last state, then what the run under way has streamed.
 * LangGraph forgets whatever a stopped or failed run had not yet saved, so that is kept here.
 */
export class Transcript {
  #base: readonly BaseMessage[] = [];
  #tail: readonly BaseMessage[] = [];
  #stored = new Set<string | undefined>();
  /** The stream's messages that are not this run's: those on show, and those of a branch that was left. */
  #known = new Set<string | undefined>();
  /** Unsaved messages, by the ID of the stored message that they follow. */
  readonly #kept = new Map<string | undefined, readonly BaseMessage[]>();
  #messages: readonly BaseMessage[] | undefined;

  get messages(): readonly BaseMessage[] {
    return (this.#messages ??= this.#base.concat(this.#tail));
  }

  get hasStreamed(): boolean {
    return this.#tail.length > 0;
  }

  isStored({ id }: BaseMessage): boolean {
    return this.#stored.has(id);
  }

  show(messages: readonly BaseMessage[]): void {
    this.#base = messages;
    this.#tail = [];
    this.#messages = undefined;
    this.#known = new Set(messages.map(({ id }) => id));
  }

  /** Shows a state of the server's, with the unsaved messages that belong in it. */
  showStored(messages: readonly BaseMessage[]): void {
    this.#stored = new Set(messages.map(({ id }) => id));
    const keptAfter = (id?: string) => this.#kept.get(id)?.filter((kept) => !this.isStored(kept)) ?? [];
    this.show([...keptAfter(), ...messages.flatMap((message) => [message, ...keptAfter(message.id)])]);
  }

  /** Keeps the end of `shown` that `stored` lacks. */
  keepUnsaved(shown: readonly BaseMessage[], stored: readonly BaseMessage[]): void {
    const ids = new Set(stored.map(({ id }) => id));
    const anchor = shown.findLastIndex(({ id }) => ids.has(id));
    this.#kept.set(shown[anchor]?.id, shown.slice(anchor + 1));
  }

  /** Drops the unsaved messages that a fork has replaced. */
  forget(replaced: readonly BaseMessage[]): void {
    for (const [anchor, kept] of this.#kept) {
      this.#kept.set(
        anchor,
        kept.filter((message) => !replaced.includes(message)),
      );
    }
  }

  ignore(streamed: readonly BaseMessage[]): void {
    for (const { id } of streamed) this.#known.add(id);
  }

  /** Takes the run's messages from the end of the stream's. Returns whether anything is new. */
  follow(streamed: readonly BaseMessage[]): boolean {
    const tail = streamed.slice(streamed.findLastIndex(({ id }) => this.#known.has(id)) + 1);
    // The stream drops an unfinished reply when its run ends, before the outcome is known.
    if (tail.length < this.#tail.length || tail.every((message, index) => message === this.#tail[index])) return false;
    this.#tail = tail;
    this.#messages = undefined;
    return true;
  }
}
