import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { commonStyles, GhostElement } from '../../../shared/base/ghost-element.js';
import { isComposing } from '../../../shared/base/keys.js';
import { button } from '../../../shared/templates/button.js';
import { failureNotice, notice } from '../../../shared/templates/notice.js';
import { CLOSE, icon } from '../../../shared/theme/icons.js';
import { ListCommands } from './commands.js';
import { Cursor } from './cursor.js';
import type { Row } from './drafts.js';
import { COMPOSE, SEARCH } from './icons.js';
import { confirmStyles, menuStyles } from './popup-styles.js';
import { RowActions } from './row-actions.js';
import { RowWindow } from './row-window.js';
import { renderRowContent } from './row.js';
import { ListSource, type ListProperties } from './source.js';
import { styles } from './styles.js';

/** The keys that stand for an item of a row's menu. */
const SHORTCUTS: Partial<Record<string, string>> = { F2: 'rename', Delete: 'delete' };

/** The inside of `<ghost-thread-list>`. Only the rows near the viewport exist, and only the active one is a tab stop. */
export class GhostThreadListBody extends GhostElement {
  static override styles = [commonStyles, styles, menuStyles, confirmStyles];

  @property({ attribute: false }) threads?: ListProperties['threads'];
  @property({ attribute: false }) selected?: string;
  @property({ attribute: false }) controls?: string;

  private readonly source: ListSource = new ListSource(this);
  private readonly window: RowWindow = new RowWindow(this, () => this.renderRoot.querySelector('.list'));
  private readonly cursor: Cursor = new Cursor(this);
  private readonly commands: ListCommands = new ListCommands(this, this.source);
  private readonly actions: RowActions = new RowActions(this, this.source, this.cursor, this.commands);

  protected override willUpdate(): void {
    const { source, cursor } = this;
    const { shownQuery } = source;
    source.refresh();
    if (source.shownQuery !== shownQuery) cursor.restart(source.shownQuery ? undefined : source.selected);
    cursor.follow(source.rows, this.actions.isOpen('rename') ? undefined : source.selected);
  }

  protected override updated(): void {
    const { list, places } = this.source;
    if (list?.hasMore && !list.loading && !list.error && this.window.reachesEnd(places)) this.loadMore();
  }

  /** A failure shows as the list's error. */
  private loadMore(): void {
    this.source.set?.loadMore().catch(() => {});
  }

  private handleScroll(): void {
    this.actions.closeMenu();
    this.window.measure();
  }

  private handleSearchKey(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === 'ArrowDown') this.cursor.focus();
    else if (event.key === 'Escape' && this.source.query) this.source.setQuery('');
    else return;
    event.preventDefault();
  }

  private handleRowKey(event: KeyboardEvent, row: Row, index: number): void {
    if (this.actions.isOpen('rename') || event.altKey || event.ctrlKey || event.metaKey) return;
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
    const item = this.actions.itemsOf(row).find(({ name }) => name === SHORTCUTS[event.key]);
    if (step !== undefined) this.cursor.focus(index + step);
    else if (item) item.run();
    else return;
    event.preventDefault();
  }

  private renderContent(row: Row, index: number) {
    const { source, cursor, actions } = this;
    if (actions.isOpen('rename', row)) return actions.renderRename(row);
    return renderRowContent({
      row,
      index,
      title: source.titleOf(row),
      query: source.shownQuery,
      isActive: index === cursor.index,
      isSelected: row.id === source.selected,
      isMenuOpen: actions.itemsOf(row).length ? actions.isOpen('menu', row) : undefined,
      localizer: this.localizer,
      onSelect: () => {
        cursor.focus(index);
        this.commands.select(row);
      },
      onToggleMenu: () => actions.toggleMenu(row),
    });
  }

  private renderHeading(heading: string) {
    return html`
      <div part="group" class="group" role="heading" aria-level="2">
        <span>${heading}</span>
      </div>
    `;
  }

  /** A row's position is set as a property, because a strict content security policy refuses a `style` attribute. */
  private renderRow(index: number) {
    const { rows, places, list, selected } = this.source;
    const row = rows[index]!;
    const { top, height, heading } = places[index]!;
    return html`
      <li
        part="item ${row.id === selected ? 'selected-item' : ''}"
        class="${index === this.cursor.index ? 'active' : ''} ${row.isUnstarted ? 'unstarted' : ''}"
        aria-posinset=${index + 1}
        aria-setsize=${list?.hasMore ? -1 : rows.length}
        .style=${`top:${top}em;height:calc(${height}em - 2px)`}
        @keydown=${(event: KeyboardEvent) => this.handleRowKey(event, row, index)}
      >
        ${heading ? this.renderHeading(heading) : nothing} ${this.renderContent(row, index)}
      </li>
    `;
  }

  private renderRows() {
    const { rows, places } = this.source;
    const { top, height } = places.at(-1)!;
    const items = repeat(
      this.window.indexes(places, this.cursor.index),
      (index) => rows[index]!.id,
      (index) => this.renderRow(index),
    );
    return html`
      <ul aria-label=${this.t('threads')} .style=${`height:${top + height}em`}>
        ${items}
      </ul>
    `;
  }

  /** What stands under the rows: that more are on their way, why they did not come, or that there are none. */
  private renderEnd(found: string) {
    const { list, rows } = this.source;
    if (list?.loading) return html`<p class="empty loading">${this.t('loadingThreads')}</p>`;
    if (list?.error)
      return failureNotice({ error: list.error }, button({ label: this.t('retry'), onClick: () => this.loadMore() }));
    return rows.length ? nothing : html`<p part="empty" class="empty">${found || this.t('noThreads')}</p>`;
  }

  private renderNewButton() {
    const create = () => {
      this.source.setQuery('');
      this.commands.newThread();
    };
    return html`
      <button type="button" part="new-thread" class="new" @click=${create}>
        ${icon(COMPOSE)}${this.t('newThread')}
      </button>
    `;
  }

  private renderSearch() {
    const { query } = this.source;
    return html`
      <label part="search" class="search">
        ${icon(SEARCH)}
        <input
          type="search"
          ?data-takes-escape=${!!query}
          dir=${query ? 'auto' : nothing}
          aria-label=${this.t('searchThreads')}
          placeholder=${this.t('searchThreads')}
          .value=${live(query)}
          @input=${(event: Event) => this.source.setQuery((event.target as HTMLInputElement).value)}
          @keydown=${this.handleSearchKey}
        />
      </label>
    `;
  }

  private renderFailure() {
    const dismiss = () => {
      this.commands.setFailure();
      this.cursor.focus();
    };
    const action = button({ label: this.t('dismiss'), icon: CLOSE, classes: 'quiet', onClick: dismiss });
    return failureNotice(this.commands.failure, action);
  }

  override render() {
    const { source } = this;
    const { rows, list, shownQuery } = source;
    // The number of matches is known only once all of them have come.
    const isCounted = shownQuery && !list?.loading && !list?.hasMore && !list?.error;
    const found = isCounted ? this.t('threadsFound', { count: rows.length }) : '';
    return html`
      ${source.offers('new') ? this.renderNewButton() : nothing}
      ${source.offers('search') ? this.renderSearch() : nothing}
      <span class="unseen" role="status">${found}</span>
      ${source.hasUnreadable ? notice({ text: this.t('unreadable', { cause: 'A thread has no ID.' }) }) : nothing}
      <div part="list" class="list" tabindex="-1" @scroll=${this.handleScroll}>
        ${rows.length ? this.renderRows() : nothing} ${this.renderEnd(found)}
      </div>
      ${this.renderFailure()} ${this.actions.renderPopup()}
    `;
  }
}
