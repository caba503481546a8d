import type { VersionRequest } from '../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { offsetWithin } from './measure.js';
import { FullRows } from './full-rows.js';
import type { listenToReader } from './reader-input.js';
import { RowList } from './row-list.js';
import type { Row, RowFactory } from './row.js';
import { Scroller, type AutoscrollMode, type ScrollerElements, type ScrollPlace } from './scroller.js';

/** Further than this from the end, the reader is offered a way back. */
const AWAY = 24;
/** Printing draws this many messages in full, and any before them as text. */
const PRINTED_ROWS = 500;

/** What the reader cannot see from where they are. */
export interface Offscreen {
  readonly end: boolean;
  /** A row that waits for them. */
  readonly request?: Row;
}

export interface ViewportListener {
  offscreenChanged(offscreen: Offscreen): void;
  nearStart(first: ChatMessage): void;
}

/** The scrolling list of a thread. It ties the rows, the part of them that is drawn and the scroll position to the browser's events. */
export class Viewport {
  readonly list: RowList;
  private readonly fullRows: FullRows;
  private readonly scroller: Scroller;
  private readonly resizes = new ResizeObserver(() => this.handleResize());
  private listenToReader?: typeof listenToReader;
  private listening?: AbortController;
  private frame = 0;
  private pause = 0;
  /** Rows have changed form, so the ones in view must be looked up again once they are laid out. */
  private unsettled = false;
  /** The key of the first row when older messages were last asked for. */
  private askedBefore?: string;
  /** The reader has just started a turn, which has yet to appear. */
  private turnStarted = false;
  /** The version that the reader has stepped to, and the row that it will replace. */
  private versionStep?: { readonly rowIndex: number; readonly versionIndex: number };

  constructor(
    private readonly elements: ScrollerElements & { readonly rows: HTMLElement },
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
    this.listenForIntents();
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

  /** Takes the code that reads the wheel, keys and pointer, once it has loaded. Until then the scroll event alone is heard. */
  useReaderInput(listen: typeof listenToReader): void {
    this.listenToReader = listen;
    this.listenForIntents();
  }

  private listenForIntents(): void {
    if (!this.listening || this.listening.signal.aborted) return;
    this.listenToReader?.(this.elements.viewport, this.listening.signal, {
      scrollUp: () => this.letGo(),
      hold: () => this.hold(),
      goToStart: () => this.goToStart(),
      goToEnd: () => this.goTo(undefined),
    });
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
    this.versionStep = undefined;
    return place;
  }

  /** `opensAt` is where to start if the list is empty, the default being the end. */
  show(messages: readonly ChatMessage[], mode: AutoscrollMode, opensAt?: ScrollPlace): void {
    const { list, scroller } = this;
    const previous = list.rows.at(-1);
    const steppedTo = this.placeOfVersion(messages);
    const wasAtEnd = scroller.pinned || scroller.remaining <= AWAY;
    if (previous && mode !== 'follow') scroller.release();
    const { place } = scroller;
    const rowInView = place && list.get(place.key);
    if (list.sync(messages)) {
      // A row that takes the place of the one being read is shown at the same height.
      const successor = rowInView && !list.has(rowInView) && list.rows[rowInView.index];
      const question = list.rows.slice(-2).findLast((row) => row.message.actor === 'user');
      const isNew = question && (previous ? !list.has(previous) || question.index > previous.index : this.turnStarted);
      if (isNew && !steppedTo && mode === 'anchor' && (this.turnStarted || wasAtEnd)) {
        scroller.makeRoomFor(question);
        this.goTo({ key: question.key, offset: 0 });
      } else if (!previous) this.goTo(opensAt);
      else if (scroller.pinned) this.goTo(undefined);
      else if (successor) this.goTo({ ...place, key: successor.key });
      if (isNew) this.turnStarted = false;
      this.schedule();
    }
    if (steppedTo) this.goToVersion(steppedTo);
    this.fullRows.showInFull(list.live, false);
  }

  expectVersion({ messageId, index }: VersionRequest): void {
    const row = this.list.get(messageId);
    this.versionStep = row && { rowIndex: row.index, versionIndex: index };
  }

  /** If `messages` has the version that the reader stepped to: the place that leaves its arrows where the old ones are now. */
  private placeOfVersion(messages: readonly ChatMessage[]): ScrollPlace | undefined {
    const step = this.versionStep;
    const message = step && messages[step.rowIndex];
    const row = step && this.list.rows[step.rowIndex];
    if (!row || message?.versions?.index !== step.versionIndex) return undefined;
    this.versionStep = undefined;
    const offset = this.scroller.top - offsetWithin(this.elements.content, row.element, 1);
    return { key: String(message.id), offset, fromBottom: true };
  }

  private goToVersion(place: ScrollPlace): void {
    const row = this.list.get(place.key);
    // The new row is drawn before any other, so that its picker is the one that takes focus.
    if (row) this.fullRows.showInFull([row]);
    this.scroller.makeRoomFor(undefined);
    this.goTo(place);
    requestAnimationFrame(() => this.followIfAtEnd());
  }

  private goToStart(): void {
    const [first] = this.list.rows;
    if (first) this.goTo({ key: first.key, offset: -offsetWithin(this.elements.content, first.element) });
  }

  /** A reader who starts a turn wants to see it, wherever they were. */
  revealTurn(mode: AutoscrollMode): void {
    this.turnStarted = true;
    this.versionStep = undefined;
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

  /** Brings a row's waiting request to the middle of the viewport. */
  goToRequest(row: Row): void {
    this.fullRows.revealRow(row);
    const card = requestCard(row);
    const at = (element: Element, fraction?: number) => offsetWithin(this.elements.content, element, fraction);
    const offset = at(card) - at(row.element) - Math.max(16, (this.scroller.height - at(card, 1) + at(card)) / 2);
    this.goTo({ key: row.key, offset });
  }

  private letGo(): void {
    if (this.scroller.top <= 0) return;
    this.scroller.release();
    // The scroll may have happened already, and then its event finds nothing new.
    this.schedule();
  }

  /** Stops following. The function that it returns follows again: from anywhere, or only if the end is still in view. */
  private hold(): (fromAnywhere: boolean) => void {
    const { scroller } = this;
    const wasPinned = scroller.pinned;
    scroller.release();
    const { top } = scroller;
    return (fromAnywhere) => {
      if (!wasPinned) return;
      scroller.sync();
      if (fromAnywhere && Math.abs(scroller.top - top) < 1) this.goTo(undefined);
      else this.followIfAtEnd();
    };
  }

  private followIfAtEnd(): void {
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
    this.report();
    // Following a reply brings nothing into view but the reply.
    if (top === scroller.top || (scroller.pinned && !this.frame && Math.abs(scroller.top - top) < height)) return;
    // Scrolling can make the browser lay out a skipped box in this same frame, which an observer reports as an error.
    this.resizes.disconnect();
    this.pause = requestAnimationFrame(() => this.observe());
  }

  private schedule(): void {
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
    if (!pivot || !this.unsettled) this.report();
  }

  private askForOlder(): void {
    const first = this.list.rows[0]!;
    if (this.scroller.top >= this.scroller.height || this.askedBefore === first.key) return;
    this.askedBefore = first.key;
    this.listener.nearStart(first.message);
  }

  private report(): void {
    const { scroller, list } = this;
    let request: Row | undefined;
    for (const row of list.live) if (row.requests && !request && scroller.height && !this.isInView(row)) request = row;
    this.listener.offscreenChanged({ end: !scroller.pinned && scroller.remaining > AWAY, request });
  }

  private isInView(row: Row): boolean {
    if (!this.fullRows.isNear(row)) return false;
    const view = this.elements.viewport.getBoundingClientRect();
    const card = requestCard(row).getBoundingClientRect();
    return card.bottom > view.top + AWAY && card.top < view.bottom - AWAY;
  }
}

function requestCard(row: Row): Element {
  return row.full?.partsElement?.firstRequest ?? row.element;
}
