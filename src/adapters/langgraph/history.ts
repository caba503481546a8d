import { idOf, type State } from './records.js';

/** Where a message stands in the tree of checkpoints. */
export interface Placement {
  /** The oldest checkpoint that holds the message, and that checkpoint's parent. */
  first: string;
  parent?: string;
  /** The messages beside it in `first`. */
  previous?: string;
  next?: string;
  /** The newest checkpoint that holds it: the tip of its branch. */
  last: string;
}

/** One of the messages that were written in the same place. */
export interface Version {
  readonly id: string;
  /** The oldest and the newest checkpoint that show it. */
  readonly first: string;
  readonly last: string;
}

const PAGE = 50;

/** The forks of one thread, read from its checkpoints when first needed, and reduced to message IDs. */
export class History {
  readonly #placements = new Map<string, Placement>();
  readonly #read = new Set<string>();
  #versions: Map<string | undefined, Version[]> | undefined;
  #oldest: string | undefined;
  #complete = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly readPage: (limit: number, before?: string) => Promise<State[]>,
    private readonly idsOf: (state: State) => readonly string[],
  ) {}

  /** Reads back as far as the checkpoint before the message first appeared. */
  async locate(messageId: string): Promise<Placement | undefined> {
    await this.#load(() => this.#isPlaced(messageId));
    return this.#placements.get(messageId);
  }

  /** Each checkpoint comes with the whole conversation, so this reads no further back than it must. */
  loadSince(checkpointId: string): Promise<void> {
    return this.#load(() => !!this.#oldest && this.#oldest <= checkpointId);
  }

  has(messageId: string): boolean {
    return this.#placements.has(messageId);
  }

  /** The messages that were written straight after this one, oldest first. `undefined` stands for the start of the thread. */
  versionsAfter(messageId: string | undefined): readonly Version[] {
    return (this.#versions ??= this.#groupByPlace()).get(messageId) ?? [];
  }

  #isPlaced(messageId: string): boolean {
    const placement = this.#placements.get(messageId);
    return !!placement && (!placement.parent || this.#read.has(placement.parent));
  }

  #groupByPlace(): Map<string | undefined, Version[]> {
    const groups = new Map<string | undefined, Version[]>();
    const byAge = [...this.#placements].sort(([, a], [, b]) => (a.first < b.first ? -1 : 1));
    for (const [id, { first, last, previous, next }] of byAge) {
      // A summary that was put in front of older messages is not a fork.
      const inserted = next !== undefined && this.#placements.get(next)!.first < first;
      if (!inserted && this.#isPlaced(id)) groups.set(previous, [...(groups.get(previous) ?? []), { id, first, last }]);
    }
    return groups;
  }

  /** Reads what is new since the last call, then older pages until there is `enough`. */
  #load(enough: () => boolean): Promise<void> {
    const loading = this.#queue.then(async () => {
      // Recorded only once all have arrived, so that a failed request leaves no gap.
      const recent: State[] = [];
      while (this.#oldest) {
        const page = await this.readPage(recent.length ? PAGE : 10, recent.length ? idOf(recent.at(-1)) : undefined);
        recent.push(...page);
        if (!page.length || page.some((state) => this.#read.has(idOf(state)))) break;
      }
      for (const state of recent) this.#record(state);
      while (!this.#complete && !enough()) {
        const page = await this.readPage(PAGE, this.#oldest);
        for (const state of page) this.#record(state);
        if (!page.length && !this.#oldest) break;
        this.#complete = page.length < PAGE;
      }
    });
    this.#queue = loading.catch(() => {});
    return loading;
  }

  #record(state: State): void {
    const checkpoint = idOf(state);
    const parent = state.parent_checkpoint?.checkpoint_id ?? undefined;
    this.#read.add(checkpoint);
    this.#versions = undefined;
    if (!this.#oldest || checkpoint < this.#oldest) this.#oldest = checkpoint;
    this.idsOf(state).forEach((id, index, ids) => {
      const known = this.#placements.get(id);
      const last = known && known.last > checkpoint ? known.last : checkpoint;
      if (known && known.first < checkpoint) known.last = last;
      else
        this.#placements.set(id, { first: checkpoint, parent, previous: ids[index - 1], next: ids[index + 1], last });
    });
  }
}
