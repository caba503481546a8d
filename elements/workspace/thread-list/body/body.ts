import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { shallowEqual } from '../../../../runtime/equal.js';
import { commonStyles, GhostElement } from '../../../shared/base/ghost-element.js';
import { emit } from '../../../shared/base/events.js';
import { isComposing } from '../../../shared/base/keys.js';
import { notice } from '../../../shared/templates/notice.js';
import { EDIT, icon } from '../../../shared/theme/icons.js';
import type { ThreadSummary } from '../data.js';
import { renderConfirmation } from './confirm.js';
import { COMPOSE, SEARCH, TRASH } from './icons.js';
import { ROW_HEIGHT, RowWindow } from './row-window.js';
import { createSearch } from './search.js';
import { styles } from './styles.js';

const valueOf = (event: Event) => (event.target as HTMLInputElement).value;

/** The inside of `<ghost-thread-list>`. Only the rows near the viewport exist, and only the active one is a tab stop. */
export class GhostThreadListBody extends GhostElement {
  static override styles = [commonStyles, styles];

  @property({ attribute: false }) threads?: readonly ThreadSummary[];
  @property({ attribute: false }) selected?: string;
  @property({ attribute: false }) controls?: string;

  private readonly window: RowWindow = new RowWindow(this, () => this.find('.list'));

  private query = '';
  /** Some item of `threads` is no thread. */
  private hasUnreadable = false;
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
  private owedToActive?: 'focus' | 'reveal';
  /** Set during an update that began with focus in a row. Moving or removing that row drops focus. */
  private hadFocus = false;

  protected override willUpdate(): void {
    const { threads, selected } = this;
    const source = { threads, version: this.localizer.version };
    if (!shallowEqual(source, this.searched)) {
      this.searched = source;
      const given = Array.isArray(threads)
        ? (threads as ThreadSummary[]).filter((thread) => (thread?.id ?? undefined) !== undefined)
        : [];
      this.hasUnreadable = (Array.isArray(threads) ? threads.length : Number(!!threads)) > given.length;
      this.search = createSearch(given, (thread) => this.titleOf(thread));
      this.rows = this.search(this.query);
    }
    this.hadFocus = !!this.shadowRoot!.activeElement?.closest('li');
    if (selected !== this.revealed && !this.renaming && this.indexOf(selected) >= 0) {
      this.active.id = this.revealed = selected;
      this.owedToActive ??= 'reveal';
    }
    if (this.indexOf(this.renaming?.id) < 0) this.renaming = undefined;
    if (this.indexOf(this.deleting?.id) < 0) this.deleting = undefined;
    const index = this.indexOf(this.active.id);
    this.activate(index < 0 ? this.active.index : index);
  }

  protected override updated(): void {
    const dialog = this.find('dialog') as HTMLDialogElement | null;
    if (dialog?.isConnected && !dialog.open) dialog.showModal();
    const target = this.find('.rename') ?? this.find('.active .title') ?? this.find('.new, .search input');
    const lostFocus = this.hadFocus && !this.shadowRoot!.activeElement;
    if (this.owedToActive === 'focus' || lostFocus) target?.focus({ preventScroll: true });
    if (this.owedToActive === 'focus' && target?.matches('.rename')) (target as HTMLInputElement).select();
    // A list in a closed drawer cannot scroll yet. It updates again once it has a size.
    this.owedToActive = this.owedToActive && !this.scrollToActive() ? 'reveal' : undefined;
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
    return this.renderRoot.querySelector(selector);
  }

  private offers(control: string): boolean {
    return (
      this.controls
        ?.toLowerCase()
        .split(/[\s,]+/)
        .includes(control) ?? true
    );
  }

  private titleOf({ title }: ThreadSummary): string {
    return String(title ?? '').trim() || this.t('untitled');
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
    this.owedToActive = 'focus';
    this.requestUpdate();
  }

  private setQuery(query: string): void {
    this.query = query;
    this.rows = this.search(query);
    this.activate(query ? 0 : this.indexOf(this.selected));
    this.owedToActive = 'reveal';
    this.requestUpdate();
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
    this.requestUpdate();
    if (save && title && title !== thread.title) emit(this, 'ghost-thread-rename', { threadId: thread.id, title });
  }

  private askToDelete(index: number): void {
    this.deleting = this.rows[index];
    this.activate(index);
    this.requestUpdate();
  }

  private renderRename(thread: ThreadSummary, renaming: { title: string }) {
    const handleKey = (event: KeyboardEvent) => {
      if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
      event.preventDefault();
      this.endRename(thread, event.key === 'Enter');
    };
    const handleBlur = () => {
      // Neither a row that the host has moved nor a switch to another window ends the edit.
      if (!this.hadFocus && !this.shadowRoot!.activeElement?.matches('.rename')) this.endRename(thread, true);
    };
    return html`
      <input
        class="rename"
        data-takes-escape
        dir="auto"
        aria-label=${this.t('rename')}
        .value=${live(renaming.title)}
        @input=${(event: Event) => (renaming.title = valueOf(event))}
        @keydown=${handleKey}
        @blur=${handleBlur}
      />
    `;
  }

  private renderAction(name: 'rename' | 'delete', path: string, index: number, onClick: () => void) {
    if (!this.offers(name)) return nothing;
    return html`
      <button
        type="button"
        class="button quiet square"
        tabindex=${index === this.active.index ? 0 : -1}
        aria-label=${this.t(name)}
        title=${this.t(name)}
        aria-describedby="title-${index}"
        @click=${onClick}
      >
        ${icon(path)}
      </button>
    `;
  }

  private renderButtons(thread: ThreadSummary, index: number) {
    const title = this.titleOf(thread);
    const select = () => {
      this.focusRow(index);
      emit(this, 'ghost-thread-select', { threadId: thread.id });
    };
    return html`
      <button
        type="button"
        id="title-${index}"
        class="title"
        tabindex=${index === this.active.index ? 0 : -1}
        title=${title}
        aria-current=${thread.id === this.selected ? 'true' : nothing}
        @click=${select}
      >
        <bdi>${title}</bdi>
      </button>
      ${this.renderAction('rename', EDIT, index, () => this.startRename(index))}
      ${this.renderAction('delete', TRASH, index, () => this.askToDelete(index))}
    `;
  }

  /** A row's position is set as a property, because a strict content security policy refuses a `style` attribute. */
  private renderRow(index: number) {
    const thread = this.rows[index]!;
    return html`
      <li
        part="item ${thread.id === this.selected ? 'selected-item' : ''}"
        class=${index === this.active.index ? 'active' : ''}
        aria-posinset=${index + 1}
        aria-setsize=${this.rows.length}
        .style=${`top:${index * ROW_HEIGHT}em`}
        @keydown=${(event: KeyboardEvent) => this.handleRowKey(event, index)}
      >
        ${this.renaming?.id === thread.id ? this.renderRename(thread, this.renaming) : this.renderButtons(thread, index)}
      </li>
    `;
  }

  private renderRows() {
    const { rows } = this;
    const items = repeat(
      this.window.indexes(rows.length, this.active.index),
      (index) => rows[index]!.id,
      (index) => this.renderRow(index),
    );
    return html`
      <ul aria-label=${this.t('threads')} .style=${`height:${rows.length * ROW_HEIGHT}em`}>
        ${items}
      </ul>
    `;
  }

  private renderNewButton() {
    const create = () => {
      this.setQuery('');
      emit(this, 'ghost-thread-new', {});
    };
    return html`
      <button type="button" part="new-thread" class="new" @click=${create}>
        ${icon(COMPOSE)}${this.t('newThread')}
      </button>
    `;
  }

  private renderSearch() {
    return html`
      <label part="search" class="search">
        ${icon(SEARCH)}
        <input
          type="search"
          ?data-takes-escape=${!!this.query}
          dir=${this.query ? 'auto' : nothing}
          aria-label=${this.t('searchThreads')}
          placeholder=${this.t('searchThreads')}
          .value=${live(this.query)}
          @input=${(event: Event) => this.setQuery(valueOf(event))}
          @keydown=${this.handleSearchKey}
        />
      </label>
    `;
  }

  private renderDeletion(thread: ThreadSummary) {
    const onClose = () => {
      this.deleting = undefined;
      this.focusRow(this.active.index);
    };
    const onConfirm = () => {
      onClose();
      emit(this, 'ghost-thread-delete', { threadId: thread.id });
    };
    return renderConfirmation({ title: this.titleOf(thread), localizer: this.localizer, onClose, onConfirm });
  }

  override render() {
    const found = this.query.trim() ? this.t('threadsFound', { count: this.rows.length }) : '';
    return html`
      ${this.offers('new') ? this.renderNewButton() : nothing} ${this.offers('search') ? this.renderSearch() : nothing}
      <span class="unseen" role="status">${found}</span>
      ${this.hasUnreadable ? notice({ text: this.t('unreadable', { cause: 'A thread has no ID.' }) }) : nothing}
      <div part="list" class="list" tabindex="-1" @scroll=${this.window.measure}>
        ${this.rows.length ? this.renderRows() : html`<p part="empty" class="empty">${found || this.t('noThreads')}</p>`}
      </div>
      ${this.deleting ? this.renderDeletion(this.deleting) : nothing}
    `;
  }
}
