import { ScrollAnchor } from './scroll-anchor.js';
import { offsetWithin } from './measure.js';
import type { FullRows } from './full-rows.js';
import type { RowList } from './row-list.js';
import type { Row } from './row.js';

export type AutoscrollMode = 'follow' | 'anchor' | 'off';

/** A place in a thread: how far the top of a row is above the top of the viewport. */
export interface ScrollPlace {
  readonly key: string;
  readonly offset: number;
  /** The offset is that of the row's bottom. */
  readonly fromBottom?: boolean;
}

export interface ScrollerElements {
  readonly viewport: HTMLElement;
  readonly content: HTMLElement;
  /** An invisible box as tall as the viewport. The scrolling range reaches at least to its bottom. */
  readonly spacer: HTMLElement;
}

/** A reader who scrolls down to within this many pixels of the end has reached it. */
const AT_END = 8;
/** A move of more viewports than this is a jump, as by the scrollbar or find-in-page, and keeps nothing in place. */
const JUMP = 2;

/** Owns the scroll position: it holds the end, or else what is being read, while the layout changes. It scrolls nothing else. */
export class Scroller {
  /** The end is being kept in view. */
  pinned = true;
  /** The viewport's height, its position and how far that is from the end, as of the last `sync`. */
  height = 0;
  top = 0;
  remaining = 0;

  private anchor?: ScrollAnchor;
  /** The anchor's row, and how far its top is above the viewport's. It is kept for when the thread is hidden. */
  private held?: { row: Row; offset: number };
  private destination?: ScrollPlace;
  private question?: Row;
  private spacerTop = 0;
  /** Hiding or moving the element resets its position, which is then not the reader's doing. */
  private interrupted = true;

  constructor(
    private readonly elements: ScrollerElements,
    private readonly list: RowList,
    private readonly fullRows: FullRows,
  ) {}

  /** Where the reader is, or `undefined` at the end. */
  get place(): ScrollPlace | undefined {
    return this.pinned
      ? undefined
      : (this.destination ?? (this.held && { key: this.held.row.key, offset: this.held.offset }));
  }

  interrupt(): void {
    this.interrupted = true;
  }

  /** Goes to a place, or to the end, at the next `sync`. */
  goTo(place: ScrollPlace | undefined): void {
    this.destination = place;
    this.pinned = !place;
    this.anchor = undefined;
    this.interrupt();
  }

  /** Keeps enough room below `row` for it to stand at the top. */
  makeRoomFor(row: Row | undefined): void {
    this.question = row;
  }

  /** Stops following, and holds what is in view now. */
  release(): void {
    if (!this.pinned) return;
    this.sync();
    this.pinned = false;
    this.remember();
  }

  /** Takes in what the reader did, and corrects for what the layout did. Returns whether the view is somewhere new. */
  sync(): boolean {
    const { viewport } = this.elements;
    const { scrollTop, clientHeight } = viewport;
    this.height = clientHeight;
    if (!clientHeight) {
      this.interrupt();
      return false;
    }

    // Content that shrinks pulls the position up with it, and a rubber band at either end is no movement.
    const limit = viewport.scrollHeight - clientHeight;
    const actual = Math.max(0, Math.min(scrollTop, limit));
    const pulled = this.top > limit && actual > limit - 1;
    const moved = this.interrupted || pulled || Math.abs(actual - this.top) < 0.5 ? 0 : actual - this.top;
    const jumped = Math.abs(moved) > JUMP * clientHeight;
    if (moved < 0) this.pinned &&= actual > limit - 1;
    if (moved > 0) this.pinned ||= actual >= Math.min(limit, this.top + this.remaining) - AT_END;
    this.interrupted = false;

    const arrival = this.arrive();
    this.fitSpacer();
    const end = viewport.scrollHeight - clientHeight;
    const from = this.top + moved;
    const target = this.pinned ? end : (arrival ?? from + (jumped ? 0 : (this.anchor?.shift ?? 0)));
    const corrects = Math.abs(target - actual) >= 0.5;
    if (corrects) viewport.scrollTop = target;
    this.top = corrects ? viewport.scrollTop : actual;
    this.remaining = end - this.top;
    // The content can be briefly shorter than it ends up, or the viewport taller. The browser would then pull
    // the position up, which cannot be told from the reader scrolling up.
    if (!this.question) this.moveSpacer(this.top);

    const isNew = moved !== 0 || arrival !== undefined;
    if (this.pinned) this.anchor = undefined;
    else if (isNew || !this.anchor || Math.abs(this.top - target) > 1) this.remember(jumped && this.top > 0);
    else this.anchor.recordCorrection(this.top - from);
    return isNew;
  }

  /** Anchors at the top of the viewport. After a jump it is the middle, where find-in-page puts its match. */
  remember(inMiddle = false): void {
    if (this.pinned || !this.height) return;
    const { viewport, content } = this.elements;
    const y = viewport.getBoundingClientRect().top + (inMiddle ? this.height / 2 : 0);
    const row = this.fullRows.firstBetween(y, inMiddle ? y : y + this.height);
    const rows = row ? this.list.rows.slice(row.index, row.index + 2) : [];
    this.anchor = row && new ScrollAnchor(content, rows, y);
    this.held = row && { row, offset: this.top - offsetWithin(content, row.element) };
  }

  private arrive(): number | undefined {
    const { destination } = this;
    if (!destination) return undefined;
    this.destination = undefined;
    const row = this.list.get(destination.key);
    this.pinned = !row;
    if (!row) return undefined;
    this.fullRows.revealRow(row);
    return offsetWithin(this.elements.content, row.element, destination.fromBottom ? 1 : 0) + destination.offset;
  }

  /** Ends the scrolling range at the content, or where the question can reach the top. */
  private fitSpacer(): void {
    const { content } = this.elements;
    const { question } = this;
    const end = content.offsetHeight - this.height;
    const room = question && this.list.has(question) ? offsetWithin(content, question.element) : 0;
    if (room > Math.max(0, end)) return this.moveSpacer(room);
    this.question = undefined;
    if (this.spacerTop > end + 1) this.moveSpacer(0);
  }

  /** Lets the position reach `top`, however tall the viewport becomes. */
  private moveSpacer(top: number): void {
    if (top !== this.spacerTop) this.elements.spacer.style.transform = `translateY(${top}px)`;
    this.spacerTop = top;
  }
}
