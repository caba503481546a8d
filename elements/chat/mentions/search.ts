import type { HeadersFor } from '../../shared/controllers/headers-context.js';
import { isItem, matching } from './filter.js';
import type { Trigger, TriggerItem } from './triggers.js';

/** The pause in typing after which the host is asked again. */
const PAUSE_MS = 120;

export interface SearchOptions {
  readonly threadId?: string;
  readonly headersFor?: HeadersFor;
  readonly onChange: () => void;
  readonly onError: (error: unknown) => void;
}

async function fetchItems(
  address: string,
  query: string,
  signal: AbortSignal,
  headersFor?: HeadersFor,
): Promise<unknown> {
  const url = new URL(address, document.baseURI);
  url.searchParams.set('q', query);
  const response = await fetch(url, { signal, headers: await headersFor?.(address) });
  if (!response.ok) throw new Error(`The search at ${address} answered with HTTP ${response.status}.`);
  return response.json();
}

/** Asks a trigger's `search` for the latest query of one open menu. The answer to any earlier query is dropped. */
export class Search {
  state: 'done' | 'loading' | 'failed' = 'done';
  items: readonly TriggerItem[] = [];

  private request?: AbortController;
  private timer?: ReturnType<typeof setTimeout>;
  private lastAnswer: readonly TriggerItem[] = [];

  constructor(private readonly options: SearchOptions) {}

  /** Until the answer is here, those of the last results that fit the new query stay, so that Enter never picks a stale one. */
  ask({ search }: Trigger, query: string): void {
    const isFirst = !this.request;
    this.cancel();
    const { signal } = (this.request = new AbortController());
    this.items = matching(this.lastAnswer, query);
    // Words after a space only narrow the results down. The rest of a sentence is not the host's to search for.
    const asks = search && !/\s/.test(query);
    this.state = asks ? 'loading' : 'done';
    if (!asks) return;
    if (isFirst) void this.run(search, query, signal);
    else this.timer = setTimeout(() => void this.run(search, query, signal), PAUSE_MS);
  }

  cancel(): void {
    clearTimeout(this.timer);
    if (this.state === 'loading') this.request?.abort();
  }

  private async run(search: NonNullable<Trigger['search']>, query: string, signal: AbortSignal): Promise<void> {
    const { threadId, headersFor, onChange, onError } = this.options;
    try {
      const items = await (typeof search === 'string'
        ? fetchItems(search, query, signal, headersFor)
        : search(query, { signal, threadId }));
      if (signal.aborted) return;
      if (!Array.isArray(items) || !items.every(isItem))
        throw new TypeError("A trigger's search must give an array of { id, label }, with both as strings.");
      this.items = this.lastAnswer = [...(items as TriggerItem[])];
      this.state = 'done';
    } catch (error) {
      if (signal.aborted) return;
      this.items = [];
      this.state = 'failed';
      onError(error);
    }
    onChange();
  }
}
