import type { NativeMessage, Notes } from './notes.js';
import { isExpired, type Interrupt, type Outcome, type Request } from './requests.js';

export type Answers = ReadonlyMap<Request, Outcome>;

type Board = Pick<Notes<NativeMessage>, 'place' | 'record'>;

const PENDING: Outcome = { type: 'pending' };

/** The interrupts of one paused run. The server takes their answers together, in the request that resumes it. */
export class Batch {
  readonly requests: readonly Request[];
  readonly answers = new Map<Request, Outcome>();
  /** The server has begun the run that carries the answers. */
  accepted = false;

  constructor(
    private readonly notes: Board,
    interrupts: readonly Interrupt[],
  ) {
    this.requests = interrupts.map((interrupt) => notes.place(interrupt));
    this.reopen();
  }

  /** The interrupts that the server is still waiting on. */
  get open(): readonly Interrupt[] {
    return this.accepted ? [] : this.requests.map(({ interrupt }) => interrupt);
  }

  find(interruptId: string): Request | undefined {
    return this.accepted ? undefined : this.requests.find(({ interrupt }) => interrupt.id === interruptId);
  }

  /** Returns whether the batch is now complete. The answer that completes it shows only once it is accepted. */
  answer(request: Request, outcome: Outcome): boolean {
    this.answers.set(request, outcome);
    for (const other of this.requests) if (isExpired(other.interrupt)) this.answers.set(other, { type: 'expired' });
    if (this.answers.size === this.requests.length) return true;
    for (const [answered, shown] of this.answers) this.notes.record(answered, shown);
    return false;
  }

  /** Shows each answer as final, and withdraws any request that has none. */
  accept(): void {
    if (this.accepted) return;
    this.accepted = true;
    for (const request of this.requests) this.notes.record(request, this.answers.get(request) ?? { type: 'withdrawn' });
  }

  /** Asks every question again, because the server did not take the answers. */
  reopen(): void {
    this.accepted = false;
    this.answers.clear();
    this.showPending(this.notes);
  }

  showPending(notes: Board): void {
    for (const request of this.requests) notes.record(request, PENDING);
  }
}
