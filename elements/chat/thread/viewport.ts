import type { ChatMessage } from '../../../runtime/model/message.js';
import { FullRows } from './full-rows.js';
import { RowList } from './row-list.js';
import type { RowFactory } from './row.js';
import { Scroller, type AutoscrollMode, type ScrollerElements, type ScrollPlace } from './scroller.js';

/** Further than this from the end, the reader is offered a way back. */
export const AWAY = 24;
/** Printing draws this many messages in full, and any before them as text. */
const PRINTED_ROWS = 500;

export interface ViewportListener {
  /** The position or the layout has changed, and can be measured at no cost. */
  settled(): void;
  nearStart(first: ChatMessage): void;
}

/** The scrolling list of a thread. It ties the rows, the part of them that is drawn and the scroll position to the browser's events. */
export class Viewport {
  readonly list: RowList;
  readonly fullRows: FullRows;
  readonly scroller: Scroller;
  private readonly resizes = new ResizeObserver(() => this.handleResize());
  private listening?: AbortController;
  private frame = 0;
  private pause = 0;
  /** Rows have changed form, so the ones in view must be looked up again once they are laid out. */
  private unsettled = false;
  /** The key of the first row when older messages were last asked for. */
  private askedBefore?: string;
  /** The reader has just started a turn, which has yet to appear. */
  private turnStarted = false;

  constructor(
    readonly elements: ScrollerElements & { readonly rows: HTMLElement },
    root: ShadowRoot,
    factory: RowFactory,
    private readonly listener: ViewportListener,
  ) {
    this.list = new RowList(elements.rows, factory);
    this.fullRows = new FullRows(this.list, root);
    this.scroller = new Scroller(elements, this.list, this.fullRows);
  }

  connect(): void {
    const { viewport } = this.elements;
    const options = { passive: true, signal: (this.listening = new AbortController()).signal };
    viewport.addEventListener('scroll', () => this.handleScroll(), options);
    document.addEventListener('selectionchange', () => this.fullRows.hasSelection && this.schedule(), options);
    window.addEventListener(
      'beforeprint',
      () => this.fullRows.showInFull(this.list.rows.slice(-PRINTED_ROWS)),
      options,
    );
    this.scroller.interrupt();
    this.observe();
  }

  private observe(): void {
    this.resizes.observe(this.elements.viewport);
    this.resizes.observe(this.elements.content);
  }

  disconnect(): void {
    this.listening?.abort();
    this.resizes.disconnect();
    cancelAnimationFrame(this.pause);
    cancelAnimationFrame(this.frame);
    this.frame = 0;
  }

  /** Empties the list for another thread, and returns where the reader was in this one. */
  leave(): ScrollPlace | undefined {
    const { place } = this.scroller;
    this.list.clear();
    this.fullRows.clear();
    this.scroller.makeRoomFor(undefined);
    this.scroller.goTo(undefined);
    this.schedule();
    this.askedBefore = undefined;
    this.turnStarted = false;
    return place;
  }

  /** `opensAt` is where to start if the list is empty, the default being the end. */
  show(messages: readonly ChatMessage[], mode: AutoscrollMode, opensAt?: ScrollPlace): void {
    const { list, scroller } = this;
    const previous = list.rows.at(-1);
    const wasAtEnd = scroller.pinned || scroller.remaining <= AWAY;
    if (previous && mode !== 'follow') scroller.release();
    const { place } = scroller;
    const rowInView = place && list.get(place.key);
    if (list.sync(messages)) {
      // A row that takes the place of the one being read is shown at the same height.
      const successor = rowInView && !list.has(rowInView) && list.rows[rowInView.index];
      const question = list.rows.slice(-2).findLast((row) => row.message.actor === 'user');
      const isNew = question && (previous ? !list.has(previous) || question.index > previous.index : this.turnStarted);
      if (isNew && mode === 'anchor' && (this.turnStarted || wasAtEnd)) {
        scroller.makeRoomFor(question);
        this.goTo({ key: question.key, offset: 0 });
      } else if (!previous) this.goTo(opensAt);
      else if (scroller.pinned) this.goTo(undefined);
      else if (successor) this.goTo({ ...place, key: successor.key });
      // A new row in view would otherwise be bare text for a frame.
      else if (rowInView && list.has(rowInView)) this.fullRows.prepare(rowInView, 0, place.offset + scroller.height);
      if (isNew) this.turnStarted = false;
      this.schedule();
    }
    this.fullRows.showInFull(list.live, false);
  }

  /** A reader who starts a turn wants to see it, wherever they were. */
  revealTurn(mode: AutoscrollMode): void {
    this.turnStarted = true;
    // The composer is about to shrink, which moves the position without the reader's doing.
    this.scroller.interrupt();
    if (mode === 'follow') this.goTo(undefined);
  }

  goTo(place: ScrollPlace | undefined): void {
    const { list, fullRows, scroller } = this;
    const row = place && list.get(place.key);
    const last = list.rows.at(-1);
    const height = scroller.height || window.innerHeight;
    if (row) fullRows.prepare(row, 0, place.offset + height);
    else if (last) fullRows.prepare(last, height - last.estimate, 0);
    if (row || !scroller.pinned) scroller.goTo(row && place);
    this.schedule();
  }

  /** Keeps focus in the transcript when the control that had it goes. */
  focus(): void {
    this.elements.viewport.focus({ preventScroll: true });
  }

  followIfAtEnd(): void {
    this.scroller.sync();
    if (this.scroller.remaining < 1) this.goTo(undefined);
  }

  private handleScroll(): void {
    const { scroller } = this;
    if (this.elements.viewport.scrollTop !== scroller.top && scroller.sync()) this.settle();
  }

  private handleResize(): void {
    const { scroller } = this;
    const { height, top, remaining } = scroller;
    const isNew = scroller.sync();
    const shrank = scroller.top + scroller.remaining < top + remaining - AWAY;
    if (isNew || shrank || this.unsettled || height !== scroller.height) this.schedule();
    this.listener.settled();
    // Following a reply brings nothing into view but the reply.
    if (!this.frame && (top === scroller.top || (scroller.pinned && Math.abs(scroller.top - top) < height))) return;
    // The browser may lay out a box that has come into view in this same frame, which an observer reports as an error.
    this.resizes.disconnect();
    this.pause = requestAnimationFrame(() => this.observe());
  }

  /** Measures again in the next frame. */
  schedule(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.scroller.sync();
      this.settle(true);
    });
  }

  private settle(reanchor = false): void {
    const { scroller, fullRows, list } = this;
    const { top, bottom } = this.elements.viewport.getBoundingClientRect();
    const pivot = scroller.height
      ? scroller.pinned
        ? list.rows.at(-1)
        : fullRows.firstBetween(top, bottom)
      : undefined;
    if (pivot) {
      if (reanchor && !this.unsettled) scroller.remember();
      const hidden = top - pivot.element.getBoundingClientRect().top;
      const margin = scroller.pinned ? scroller.height / 4 : scroller.height;
      this.unsettled = fullRows.settle(pivot, margin - hidden, hidden + scroller.height + margin);
      if (this.unsettled) this.schedule();
      else this.askForOlder();
    }
    if (!pivot || !this.unsettled) this.listener.settled();
  }

  private askForOlder(): void {
    const first = this.list.rows[0]!;
    if (this.scroller.top >= this.scroller.height || this.askedBefore === first.key) return;
    this.askedBefore = first.key;
    this.listener.nearStart(first.message);
  }
}
