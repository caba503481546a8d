import { html, nothing, type LitElement, type ReactiveController } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { shallowEqual } from '../../../runtime/equal.js';
import { button } from '../../shared/base/controls.js';
import { emit } from '../../shared/base/events.js';
import { isComposing } from '../../shared/base/keys.js';
import { notice } from '../../shared/base/notice.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { BaseView } from '../../shared/lazy/view.js';
import { EDIT, icon } from '../../shared/theme/icons.js';
import type { ThreadListData, ThreadSummary } from './data.js';
import { COMPOSE, SEARCH, TRASH } from './icons.js';
import { ROW_HEIGHT, RowWindow } from './row-window.js';
import { createSearch } from './search.js';
import { styles } from './styles.js';

const valueOf = (event: Event) => (event.target as HTMLInputElement).value;

/** The body of `<ghost-thread-list>`. Only the rows near the viewport exist, and only the active one is a tab stop. */
export class ThreadListView extends BaseView<LitElement & ThreadListData> implements ReactiveController {
  readonly styles = [styles];
  private readonly window: RowWindow;

  private query = '';
  /** Some of what was given is no thread. */
  private unreadable = false;
  private searched?: { threads: unknown; version: number };
  private search!: (query: string) => readonly ThreadSummary[];
  private rows: readonly ThreadSummary[] = [];
  /** The index stands in for the ID once that thread is gone, so that its neighbour takes over. */
  private active: { id?: string; index: number } = { index: 0 };
  /** The selected thread that was last scrolled into view. */
  private revealed?: string;
  private renaming?: { id: string; title: string };
  private deleting?: ThreadSummary;
  /** What the next update owes the active row. */
  private wanted?: 'focus' | 'reveal';
  /** Set during an update that began with focus in a row. Moving or removing that row drops focus. */
  private hadFocus = false;

  constructor(host: LitElement & ThreadListData, localizer: Localizer) {
    super(host, localizer);
    this.window = new RowWindow(host, () => this.find('.list'));
    host.addController(this);
  }

  hostUpdate(): void {
    const { threads, selected } = this.host;
    const source = { threads, version: this.localizer.version };
    if (!shallowEqual(source, this.searched)) {
      this.searched = source;
      const given = Array.isArray(threads)
        ? (threads as ThreadSummary[]).filter((thread) => (thread?.id ?? undefined) !== undefined)
        : [];
      this.unreadable = (Array.isArray(threads) ? threads.length : Number(!!threads)) > given.length;
      this.search = createSearch(given, (thread) => this.titleOf(thread));
      this.rows = this.search(this.query);
    }
    this.hadFocus = !!this.host.shadowRoot!.activeElement?.closest('li');
    if (selected !== this.revealed && !this.renaming && this.indexOf(selected) >= 0) {
      this.active.id = this.revealed = selected;
      this.wanted ??= 'reveal';
    }
    if (this.indexOf(this.renaming?.id) < 0) this.renaming = undefined;
    if (this.indexOf(this.deleting?.id) < 0) this.deleting = undefined;
    const index = this.indexOf(this.active.id);
    this.activate(index < 0 ? this.active.index : index);
  }

  hostUpdated(): void {
    const dialog = this.find('dialog') as HTMLDialogElement | null;
    if (dialog?.isConnected && !dialog.open) dialog.showModal();
    const target = this.find('.rename') ?? this.find('.active .title') ?? this.find('.new, .search input');
    const lostFocus = this.hadFocus && !this.host.shadowRoot!.activeElement;
    if (this.wanted === 'focus' || lostFocus) target?.focus({ preventScroll: true });
    if (this.wanted === 'focus' && target?.matches('.rename')) (target as HTMLInputElement).select();
    // A list in a closed drawer cannot scroll yet. It updates again once it has a size.
    this.wanted = this.wanted && !this.scrollToActive() ? 'reveal' : undefined;
    this.hadFocus = false;
  }

  /** Unlike `scrollIntoView`, this never moves the page. Returns `false` while the list is not laid out. */
  private scrollToActive(): boolean {
    const list = this.find('.list')!;
    const row = this.find('.active');
    if (!row) return true;
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, lowest));
    return list.clientHeight > 0;
  }

  private find(selector: string): HTMLElement | null {
    return this.host.renderRoot.querySelector(selector);
  }

  private offers(control: string): boolean {
    return (
      this.host.controls
        ?.toLowerCase()
        .split(/[\s,]+/)
        .includes(control) ?? true
    );
  }

  private titleOf({ title }: ThreadSummary): string {
    return String(title ?? '').trim() || this.localizer.text('untitled');
  }

  private indexOf(id: string | undefined): number {
    return id === undefined ? -1 : this.rows.findIndex((thread) => thread.id === id);
  }

  private activate(wanted: number): void {
    const index = Math.max(0, Math.min(wanted, this.rows.length - 1));
    this.active = { id: this.rows[index]?.id, index };
  }

  private focusRow(index: number): void {
    this.activate(index);
    this.wanted = 'focus';
    this.host.requestUpdate();
  }

  private setQuery(query: string): void {
    this.query = query;
    this.rows = this.search(query);
    this.activate(query ? 0 : this.indexOf(this.host.selected));
    this.wanted = 'reveal';
    this.host.requestUpdate();
  }

  private readonly handleSearchKey = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    if (event.key === 'ArrowDown') this.focusRow(this.active.index);
    else if (event.key === 'Escape' && this.query) this.setQuery('');
    else return;
    event.preventDefault();
  };

  private handleRowKey(event: KeyboardEvent, index: number): void {
    const page = this.window.size - 1;
    const steps: Partial<Record<string, number>> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: Infinity,
      Home: -Infinity,
    };
    const step = steps[event.key];
    if (this.renaming || event.altKey || event.ctrlKey || event.metaKey) return;
    if (step !== undefined) this.focusRow(index + step);
    else if (event.key === 'F2' && this.offers('rename')) this.startRename(index);
    else if (event.key === 'Delete' && this.offers('delete')) this.askToDelete(index);
    else return;
    event.preventDefault();
  }

  private startRename(index: number): void {
    const { id, title } = this.rows[index]!;
    this.renaming = { id, title: title ?? '' };
    this.focusRow(index);
  }

  private endRename(thread: ThreadSummary, save: boolean): void {
    const title = this.renaming?.title.trim();
    this.renaming = undefined;
    this.host.requestUpdate();
    if (save && title && title !== thread.title) emit(this.host, 'ghost-thread-rename', { threadId: thread.id, title });
  }

  private askToDelete(index: number): void {
    this.deleting = this.rows[index];
    this.activate(index);
    this.host.requestUpdate();
  }

  private renderRename(thread: ThreadSummary, renaming: { title: string }) {
    const handleKey = (event: KeyboardEvent) => {
      if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
      event.preventDefault();
      this.endRename(thread, event.key === 'Enter');
    };
    const handleBlur = () => {
      // Neither a row that the host has moved nor a switch to another window ends the edit.
      if (!this.hadFocus && !this.host.shadowRoot!.activeElement?.matches('.rename')) this.endRename(thread, true);
    };
    return html`<input class="rename" dir="auto" aria-label=${this.localizer.text('rename')} .value=${live(renaming.title)} @input=${(event: Event) => (renaming.title = valueOf(event))} @keydown=${handleKey} @blur=${handleBlur} />`;
  }

  private renderButtons(thread: ThreadSummary, index: number) {
    const title = this.titleOf(thread);
    const tabindex = index === this.active.index ? 0 : -1;
    const select = () => {
      this.focusRow(index);
      emit(this.host, 'ghost-thread-select', { threadId: thread.id });
    };
    const action = (name: 'rename' | 'delete', path: string, act: () => void) =>
      this.offers(name)
        ? html`<button type="button" class="button quiet square" tabindex=${tabindex} aria-label=${this.localizer.text(name)} title=${this.localizer.text(name)} aria-describedby="title-${index}" @click=${act}>${icon(path)}</button>`
        : nothing;
    return html`<button type="button" id="title-${index}" class="title" tabindex=${tabindex} title=${title} aria-current=${thread.id === this.host.selected ? 'true' : nothing} @click=${select}><bdi>${title}</bdi></button>${action('rename', EDIT, () => this.startRename(index))}${action('delete', TRASH, () => this.askToDelete(index))}`;
  }

  // The position is set as a property, because a strict content security policy refuses a `style` attribute.
  private renderRow(index: number) {
    const thread = this.rows[index]!;
    const content =
      this.renaming?.id === thread.id ? this.renderRename(thread, this.renaming) : this.renderButtons(thread, index);
    return html`<li part="item ${thread.id === this.host.selected ? 'selected-item' : ''}" class=${index === this.active.index ? 'active' : ''} aria-posinset=${index + 1} aria-setsize=${this.rows.length} .style=${`top:${index * ROW_HEIGHT}em`} @keydown=${(event: KeyboardEvent) => this.handleRowKey(event, index)}>${content}</li>`;
  }

  private renderConfirmation(thread: ThreadSummary) {
    const { localizer } = this;
    const close = () => {
      this.deleting = undefined;
      this.focusRow(this.active.index);
    };
    const confirm = () => {
      close();
      emit(this.host, 'ghost-thread-delete', { threadId: thread.id });
    };
    const [before, after] = localizer.text('confirmDelete').split('{title}');
    return html`<dialog part="confirm" role="alertdialog" aria-labelledby="question" @cancel=${close} @close=${close}><p id="question">${before}<bdi>${this.titleOf(thread)}</bdi>${after}</p><div class="buttons">${button({ label: localizer.text('cancel'), onClick: close })}${button({ label: localizer.text('delete'), look: 'primary danger', onClick: confirm })}</div></dialog>`;
  }

  render() {
    const { localizer, rows } = this;
    const create = () => {
      this.setQuery('');
      emit(this.host, 'ghost-thread-new', {});
    };
    const newThread = html`<button type="button" part="new-thread" class="new" @click=${create}>${icon(COMPOSE)}${localizer.text('newThread')}</button>`;
    const search = html`<label part="search" class="search">${icon(SEARCH)}<input type="search" dir=${this.query ? 'auto' : nothing} aria-label=${localizer.text('searchThreads')} placeholder=${localizer.text('searchThreads')} .value=${live(this.query)} @input=${(event: Event) => this.setQuery(valueOf(event))} @keydown=${this.handleSearchKey} /></label>`;
    const found = this.query.trim() ? localizer.text('threadsFound', { count: rows.length }) : '';
    const items = repeat(
      this.window.indexes(rows.length, this.active.index),
      (index) => rows[index]!.id,
      (index) => this.renderRow(index),
    );
    const list = rows.length
      ? html`<ul aria-label=${localizer.text('threads')} .style=${`height:${rows.length * ROW_HEIGHT}em`}>${items}</ul>`
      : html`<p part="empty" class="empty">${found || localizer.text('noThreads')}</p>`;
    return html`${this.offers('new') ? newThread : nothing}${this.offers('search') ? search : nothing}<span class="unseen" role="status">${found}</span>${this.unreadable ? notice({ text: localizer.text('unreadable', { cause: 'A thread has no ID.' }) }) : nothing}<div part="list" class="list" tabindex="-1" @scroll=${this.window.measure}>${list}</div>${this.deleting ? this.renderConfirmation(this.deleting) : nothing}`;
  }
}
