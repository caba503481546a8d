import type { ThreadState } from '@langchain/langgraph-sdk';

export type State = ThreadState<Record<string, unknown>>;

/** Where a message stands in the tree of checkpoints. Checkpoint IDs sort by time. */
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

const PAGE = 50;
/** Each checkpoint comes with the whole conversation, so branches are looked for only this far back. */
const BRANCH_DEPTH = 500;

/** The forks of one thread, read from its checkpoints when first needed, and reduced to message IDs. */
export class History {
  readonly #placements = new Map<string, Placement>();
  readonly #read = new Set<string>();
  #alternatives: Map<string | undefined, string[]> | undefined;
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

  loadBranches(): Promise<void> {
    return this.#load(() => this.#read.size >= BRANCH_DEPTH);
  }

  /** The messages that were written in the same place as this one, itself included, oldest first. */
  alternativesOf(messageId: string): readonly string[] {
    const placement = this.#placements.get(messageId);
    this.#alternatives ??= this.#groupByPlace();
    const alternatives = placement && this.#alternatives.get(placement.previous);
    return alternatives?.includes(messageId) ? alternatives : [];
  }

  tipOf(messageId: string): string | undefined {
    return this.#placements.get(messageId)?.last;
  }

  #isPlaced(messageId: string): boolean {
    const placement = this.#placements.get(messageId);
    return !!placement && (!placement.parent || this.#read.has(placement.parent));
  }

  #groupByPlace(): Map<string | undefined, string[]> {
    const groups = new Map<string | undefined, string[]>();
    const byAge = [...this.#placements].sort(([, a], [, b]) => (a.first < b.first ? -1 : 1));
    for (const [id, { first, previous, next }] of byAge) {
      // A summary that was put in front of older messages is not a fork.
      const inserted = next !== undefined && this.#placements.get(next)!.first < first;
      if (!inserted && this.#isPlaced(id)) groups.set(previous, [...(groups.get(previous) ?? []), id]);
    }
    return groups;
  }

  /** Reads what is new since the last call, then older pages until there is `enough`. */
  #load(enough: () => boolean): Promise<void> {
    const loading = this.#queue.then(async () => {
      // Recorded only once all have arrived, so that a failed request leaves no gap.
      const recent: State[] = [];
      while (this.#oldest) {
        const page = await this.readPage(recent.length ? PAGE : 10, recent.length ? idOf(recent.at(-1)!) : undefined);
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
    this.#alternatives = undefined;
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

export function idOf(state: State): string {
  return state.checkpoint?.checkpoint_id ?? '';
}
