import type { LitElement, ReactiveController } from 'lit';
import type { ThreadSummary } from '../data.js';

/** Keeps the list's active row, which is its one tab stop, and gives that row focus or scrolls to it after an update. */
export class Cursor implements ReactiveController {
  /** The index stands in for the ID once that thread is gone, so that its neighbour takes over. */
  index = 0;
  /** Set during an update that began with focus in a row. Moving or removing that row drops focus. */
  hadFocus = false;

  private id?: string;
  private rows: readonly ThreadSummary[] = [];
  /** The selected thread that was last scrolled into view. */
  private revealed?: string;
  /** What the next update owes the active row. */
  private owed?: 'focus' | 'reveal';

  constructor(private readonly host: LitElement) {
    host.addController(this);
  }

  /** Call this before each update. A newly selected thread becomes the active row. */
  follow(rows: readonly ThreadSummary[], selected: string | undefined): void {
    this.rows = rows;
    this.hadFocus = !!this.host.shadowRoot!.activeElement?.closest('li');
    if (selected !== this.revealed && this.indexOf(selected) >= 0) {
      this.id = this.revealed = selected;
      this.owed ??= 'reveal';
    }
    const index = this.indexOf(this.id);
    this.moveTo(index < 0 ? this.index : index);
  }

  indexOf(id: string | undefined): number {
    return id === undefined ? -1 : this.rows.findIndex((thread) => thread.id === id);
  }

  moveTo(index: number): void {
    this.index = Math.max(0, Math.min(index, this.rows.length - 1));
    this.id = this.rows[this.index]?.id;
  }

  focus(index = this.index): void {
    this.moveTo(index);
    this.owed = 'focus';
    this.host.requestUpdate();
  }

  /** For other rows than before, such as a search's: goes to the thread `id`, or else to the top. */
  restart(id?: string): void {
    this.id = id;
    this.index = 0;
    this.owed ??= 'reveal';
  }

  hostUpdated(): void {
    const target = this.find('.rename') ?? this.find('.active .title') ?? this.find('.new, .search input');
    const lostFocus = this.hadFocus && !this.host.shadowRoot!.activeElement;
    if (this.owed === 'focus' || lostFocus) target?.focus({ preventScroll: true });
    if (this.owed === 'focus' && target instanceof HTMLInputElement) target.select();
    // A list in a closed drawer cannot scroll yet. It updates again once it has a size.
    this.owed = this.owed && !this.scrollToActive() ? 'reveal' : undefined;
    this.hadFocus = false;
  }

  /** Unlike `scrollIntoView`, this never moves the page. Returns `false` while the list is not laid out. */
  private scrollToActive(): boolean {
    const list = this.find('.list')!;
    const row = this.find('.active');
    if (!row) return true;
    const highest = row.offsetTop - (this.find('.active .group')?.offsetHeight ?? 0);
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(highest, Math.max(list.scrollTop, lowest));
    return list.clientHeight > 0;
  }

  private find(selector: string): HTMLElement | null {
    return this.host.renderRoot.querySelector(selector);
  }
}
