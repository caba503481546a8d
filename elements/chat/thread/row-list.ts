import type { ChatMessage } from '../../../runtime/model/message.js';
import { textAfterToken } from '../../parts/message-parts/token.js';
import { drawable, Row, type RowFactory } from './row.js';
import { Shelf } from './shelf.js';

const ROWS_PER_SHELF = 8;
const PINNED_ROWS = 8;

/** Keeps one row in the DOM for each message, on shelves. */
export class RowList {
  rows: Row[] = [];
  /** The rows that are streaming or wait for the reader. */
  readonly live = new Set<Row>();
  /** Comparing two arrays is several times as fast as visiting each row. */
  private shown: ChatMessage[] = [];
  private byKey = new Map<string, Row>();

  constructor(
    private readonly container: HTMLElement,
    private readonly factory: RowFactory,
  ) {}

  get(key: string): Row | undefined {
    return this.byKey.get(key);
  }

  has(row: Row): boolean {
    return this.byKey.get(row.key) === row;
  }

  clear(): void {
    this.rows = [];
    this.byKey.clear();
    this.live.clear();
    this.container.replaceChildren();
  }

  /** Shows `messages` and returns `true` if all that is new in them is a token at their end. */
  takeToken(messages: readonly ChatMessage[]): boolean {
    const { rows, shown } = this;
    const last = messages.length - 1;
    if (messages.length !== rows.length || !textAfterToken(shown[last], messages[last])) return false;
    for (let index = 0; index < last; index++) if (shown[index] !== messages[index]) return false;
    rows[last]!.update((shown[last] = messages[last]!));
    return true;
  }

  /** Returns whether rows came, went or moved. */
  sync(messages: readonly ChatMessage[]): boolean {
    const { rows, shown } = this;
    this.shown = messages.slice();
    let same = 0;
    for (const end = Math.min(rows.length, messages.length); same < end; same++) {
      if (shown[same] === messages[same]) continue;
      const row = rows[same]!;
      const message = drawable(messages[same]!);
      if (message.id !== row.message.id) break;
      this.update(row, message);
    }
    if (same === rows.length && same === messages.length) return false;
    this.rebuildFrom(same, messages);
    return true;
  }

  private update(row: Row, message: ChatMessage): void {
    if (row.message !== message) row.update(message);
    if (row.isLive) this.live.add(row);
    else if (this.live.size) this.live.delete(row);
  }

  private rebuildFrom(start: number, messages: readonly ChatMessage[]): void {
    const { rows, byKey } = this;
    const replaced = rows.splice(start);
    const leftover = new Map(replaced.map((row) => [row.key, row]));
    const ids = leftover.size ? new Set(messages.slice(start).map((message) => message?.id)) : undefined;
    for (const key of leftover.keys()) byKey.delete(key);

    // A repeated ID gets a key of its own, so that neither message is lost.
    const repeats = new Map<string, number>();
    for (let index = start; index < messages.length; index++) {
      const message = drawable(messages[index]!);
      const id = String(message.id);
      let key = id;
      while (byKey.has(key)) key = `${id}\n${repeats.set(id, (repeats.get(id) ?? 0) + 1).get(id)}`;
      const inPlace = replaced[index - start];
      const isRenamed = inPlace && !leftover.has(key) && !ids!.has(inPlace.message.id) && inPlace.continuesAs(message);
      const row = isRenamed ? inPlace : (leftover.get(key) ?? new Row(key, message, this.factory));
      const oldKey = row.key;
      leftover.delete(oldKey);
      row.key = key;
      if (isRenamed) this.factory.rekeyed(row, oldKey);
      this.update(row, message);
      byKey.set(key, row);
      rows.push(row);
    }

    const resized = new Set<Shelf>();
    for (const row of leftover.values()) {
      this.live.delete(row);
      this.unshelve(row, resized);
    }
    // History may go in after a few pinned messages. Those are shelved anew, or all of it would join their shelf.
    const moved =
      start <= PINNED_ROWS && rows.length - start > replaced.length + 4 * PINNED_ROWS && replaced.length ? start : 0;
    let lastKept = -1;
    for (let index = start - moved; index < rows.length; index++) {
      const row = rows[index]!;
      if (index >= start && row.shelf && row.index > lastKept) lastKept = row.index;
      else this.shelve(row, rows[index - 1], rows.length - index, resized);
      row.index = index;
    }
    for (const shelf of resized) shelf.reserve();
  }

  private unshelve(row: Row, resized: Set<Shelf>): void {
    row.element.remove();
    row.shelf?.account(-1, -row.estimate, resized);
  }

  /** Rows that stay are never moved, because that would reset their focus and their custom views. */
  private shelve(row: Row, previous: Row | undefined, remaining: number, resized: Set<Shelf>): void {
    if (row.shelf) this.unshelve(row, resized);
    let shelf = previous?.shelf;
    if (shelf && (!shelf.isFull || previous!.element.nextSibling)) previous!.element.after(row.element);
    else (shelf = this.addShelf(shelf, remaining)).element.append(row.element);
    row.shelf = shelf;
    shelf.account(1, row.estimate, resized);
  }

  private addShelf(after: Shelf | undefined, remaining: number): Shelf {
    if (after && (!after.outer!.isFull || after.element.nextSibling)) {
      const shelf = new Shelf(ROWS_PER_SHELF, after.outer);
      after.element.after(shelf.element);
      return shelf;
    }
    // Each takes half of the rows to come, so that there are few to watch, and few inside the last.
    const outer = new Shelf(Math.min(256, Math.max(8, remaining / ROWS_PER_SHELF / 2)));
    const shelf = new Shelf(ROWS_PER_SHELF, outer);
    outer.element.append(shelf.element);
    if (after) after.outer!.element.after(outer.element);
    else this.container.prepend(outer.element);
    return shelf;
  }
}
