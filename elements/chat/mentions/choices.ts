import { forgetList, isItem, matching } from './filter.js';
import type { Query } from './query.js';
import { Search, type SearchOptions } from './search.js';
import type { Trigger, TriggerItem } from './triggers.js';

/** A menu draws no more rows than this, however long its list is. */
const MOST_ROWS = 50;
/** More rows than the tallest menu shows. Each key draws only these, and the others follow when the user browses. */
const FIRST_ROWS = 12;

/** What one open menu offers, and which row Enter would pick. */
export class Choices {
  readonly search: Search;
  rows: readonly TriggerItem[] = [];
  /** How many items match, drawn or not. */
  count = 0;
  active = 0;
  /** The user has scrolled or moved through the rows of this query. */
  isBrowsed = false;

  private listed: readonly TriggerItem[] = [];
  /** The item that the user has moved to, which stays active while results arrive. */
  private chosenId?: string;

  constructor(
    private trigger: Trigger,
    public query: Query,
    options: SearchOptions,
  ) {
    const onChange = () => {
      this.collect();
      options.onChange();
    };
    this.search = new Search({ ...options, onChange });
    const { items = [] } = trigger;
    forgetList(items);
    if (!items.every(isItem))
      options.onError(new TypeError('Each item of a trigger needs an id and a label, both as strings.'));
    this.ask();
  }

  get drawnRows(): readonly TriggerItem[] {
    return this.isBrowsed ? this.rows : this.rows.slice(0, FIRST_ROWS);
  }

  /** Follows the typing. */
  setQuery(query: Query): void {
    const isNew = query.text !== this.query.text;
    this.query = query;
    if (isNew) this.ask();
  }

  /** Follows the host's `triggers`. A framework may make them anew for each token, so that starts no search. */
  setTrigger(trigger: Trigger): void {
    const isNewList = trigger.items !== this.trigger.items;
    this.trigger = trigger;
    if (isNewList) this.filter();
  }

  activate(index: number): void {
    this.isBrowsed = true;
    this.active = (index + this.rows.length) % this.rows.length;
    this.chosenId = this.rows[this.active]?.id;
  }

  private ask(): void {
    this.chosenId = undefined;
    this.isBrowsed = false;
    this.search.ask(this.trigger, this.query.text);
    this.filter();
  }

  private filter(): void {
    this.listed = matching(this.trigger.items ?? [], this.query.text);
    this.collect();
  }

  private collect(): void {
    const { listed, search } = this;
    const listedIds = new Set(search.items.length ? listed.map(({ id }) => id) : []);
    const all = listed.concat(search.items.filter(({ id }) => !listedIds.has(id)));
    this.count = all.length;
    this.rows = all.slice(0, MOST_ROWS);
    this.active = Math.max(
      0,
      this.rows.findIndex(({ id }) => id === this.chosenId),
    );
  }
}
