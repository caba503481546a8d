import { isRecord, shallowEqual } from '../../../../runtime/equal.js';
import type { Threads, ThreadsSupport } from '../../../../runtime/threads/model.js';
import type { GhostElement } from '../../../shared/base/ghost-element.js';
import { ThreadsController } from '../../../shared/controllers/threads-controller.js';
import type { ThreadSummary } from '../data.js';
import { DraftMarks, type Row } from './drafts.js';
import { dayOf, layOut, type Place } from './layout.js';
import { createSearch } from './search.js';

export type Control = 'new' | 'search' | 'rename' | 'pin' | 'export' | 'delete';

export interface ListProperties {
  readonly threads?: Threads | readonly ThreadSummary[];
  readonly selected?: string;
  readonly controls?: string;
}

/** What a set must support for a control to show. Any set can be searched by the titles that have loaded. */
const NEEDS: Partial<Record<Control, keyof ThreadsSupport>> = { rename: 'rename', pin: 'pin', delete: 'remove' };
/** A pause in the typing, after which a set is searched. */
const SEARCH_DELAY_MS = 150;

const isSet = (given: unknown): given is Threads => isRecord(given) && typeof given.getSnapshot === 'function';
const hasId = (thread?: ThreadSummary) => (thread?.id ?? undefined) !== undefined;

/** The rows of a list and their places, whether they come from the host's array or from a set of threads. */
export class ListSource {
  rows: readonly Row[] = [];
  places: readonly Place[] = [];
  /** What is in the search box. */
  query = '';
  /** The search that `rows` are the result of. */
  shownQuery = '';
  /** Some item of the host's array is no thread. */
  hasUnreadable = false;

  private readonly link: ThreadsController;
  private readonly drafts: DraftMarks;
  private followed?: object;
  private search!: (query: string) => readonly Row[];
  private searchTimer?: ReturnType<typeof setTimeout>;
  private readFrom?: object;
  private laidOutFrom?: object;

  constructor(private readonly host: GhostElement & ListProperties) {
    this.link = new ThreadsController(host, { own: () => (isSet(host.threads) ? host.threads : host.threads && null) });
    this.drafts = new DraftMarks(host);
  }

  get set(): Threads | undefined {
    return this.link.threads;
  }

  /** The state of a set's pages. */
  get list() {
    return this.link.snapshot?.list;
  }

  get selected(): string | undefined {
    return this.link.snapshot?.open.id ?? this.host.selected;
  }

  private get searchesInSet(): boolean {
    return !!this.link.snapshot?.supports.search;
  }

  offers(control: Control): boolean {
    const { snapshot } = this.link;
    const needed = NEEDS[control];
    if (snapshot && needed && !snapshot.supports[needed]) return false;
    const asked = this.host.controls?.toLowerCase().split(/[\s,]+/);
    return asked?.includes(control) ?? (!!snapshot || (control !== 'pin' && control !== 'export'));
  }

  titleOf({ title, isUnstarted }: Row): string {
    return String(title ?? '').trim() || this.host.localizer.text(isUnstarted ? 'unsentDraft' : 'untitled');
  }

  setQuery(query: string): void {
    const { set } = this;
    this.query = query;
    this.host.requestUpdate();
    clearTimeout(this.searchTimer);
    if (!set || !this.searchesInSet) return;
    const words = query.trim();
    // A failure shows as the list's error.
    const search = () => void (words !== set.getSnapshot().list.query && set.search(words).catch(() => {}));
    if (words) this.searchTimer = setTimeout(search, SEARCH_DELAY_MS);
    else search();
  }

  /** Call this before each update. It works only on what has changed. */
  refresh(): void {
    const { set, list, drafts, host } = this;
    // A connection tag has one set for all of its users, and what one searched for is not the next one's to see.
    const followed = { set, persist: set?.persist };
    if (!shallowEqual(followed, this.followed)) this.query = list?.query ?? '';
    this.followed = followed;
    drafts.follow(set);

    const given = list?.items ?? host.threads;
    const readFrom = { given, ids: drafts.ids, asked: drafts.version, language: host.localizer.version };
    if (!shallowEqual(readFrom, this.readFrom)) {
      this.readFrom = readFrom;
      this.hasUnreadable = false;
      this.search = createSearch(set ? drafts.rowsOf(set) : this.readArray(), (row) => this.titleOf(row));
    }

    const now = new Date();
    const filter = this.searchesInSet ? '' : this.query.trim();
    const laidOutFrom = { search: this.search, filter, today: dayOf(now) };
    this.shownQuery = this.searchesInSet ? list!.query : filter;
    if (shallowEqual(laidOutFrom, this.laidOutFrom)) return;
    this.laidOutFrom = laidOutFrom;
    this.rows = this.search(filter);
    this.places = layOut(this.rows, host.localizer, now);
  }

  private readArray(): ThreadSummary[] {
    const { threads } = this.host;
    const rows = Array.isArray(threads) ? (threads as ThreadSummary[]).filter(hasId) : [];
    this.hasUnreadable = (Array.isArray(threads) ? threads.length : Number(!!threads)) > rows.length;
    return rows;
  }
}
