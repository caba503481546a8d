import type { ChatMessage } from '../../../runtime/model/message.js';
import { drawable, Row, type RowFactory } from './row.js';
import { RowGroup } from './row-group.js';

const ROWS_PER_GROUP = 8;
const PINNED_ROWS = 8;

/** A row's key is its message's ID. For a repeated ID, a line break and a count follow. */
export function messageIdOf(key: string): string {
  return key.replace(/\n\d+$/, '');
}

/** Keeps one row in the DOM for each message, in groups. */
export class RowList {
  rows: Row[] = [];
  /** The rows that are streaming or wait for the reader. */
  readonly live = new Set<Row>();
  /** The messages of `rows`. Comparing this array with the next is several times as fast as visiting each row. */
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
    for (const key of leftover.keys()) byKey.delete(key);

    // A repeated ID gets a key of its own, so that neither message is lost.
    const repeats = new Map<string, number>();
    for (let index = start; index < messages.length; index++) {
      const message = drawable(messages[index]!);
      const id = String(message.id);
      let key = id;
      while (byKey.has(key)) key = `${id}\n${repeats.set(id, (repeats.get(id) ?? 0) + 1).get(id)}`;
      const row = leftover.get(key) ?? new Row(key, message, this.factory);
      leftover.delete(key);
      this.update(row, message);
      byKey.set(key, row);
      rows.push(row);
    }

    const resized = new Set<RowGroup>();
    for (const row of leftover.values()) {
      this.live.delete(row);
      this.removeFromGroup(row, resized);
    }
    // History may go in after a few pinned messages. Those are grouped anew, or all of it would join their group.
    const moved =
      start <= PINNED_ROWS && rows.length - start > replaced.length + 4 * PINNED_ROWS && replaced.length ? start : 0;
    let lastKept = -1;
    for (let index = start - moved; index < rows.length; index++) {
      const row = rows[index]!;
      if (index >= start && row.group && row.index > lastKept) lastKept = row.index;
      else this.addToGroup(row, rows[index - 1], rows.length - index, resized);
      row.index = index;
    }
    for (const group of resized) group.reserve();
  }

  private removeFromGroup(row: Row, resized: Set<RowGroup>): void {
    row.element.remove();
    row.group?.countRows(-1, -row.estimate, resized);
  }

  /** Rows that stay are never moved, because that would reset their focus and their custom views. */
  private addToGroup(row: Row, previous: Row | undefined, remaining: number, resized: Set<RowGroup>): void {
    if (row.group) this.removeFromGroup(row, resized);
    let group = previous?.group;
    if (group && (!group.isFull || previous!.element.nextSibling)) previous!.element.after(row.element);
    else (group = this.addGroup(group, remaining)).element.append(row.element);
    row.group = group;
    group.countRows(1, row.estimate, resized);
  }

  private addGroup(after: RowGroup | undefined, remaining: number): RowGroup {
    if (after && (!after.outer!.isFull || after.element.nextSibling)) {
      const group = new RowGroup(ROWS_PER_GROUP, after.outer);
      after.element.after(group.element);
      return group;
    }
    // Each outer group takes half of the remaining rows, so the browser watches few outer groups, and the last holds few inner ones.
    const outer = new RowGroup(Math.min(256, Math.max(8, remaining / ROWS_PER_GROUP / 2)));
    const group = new RowGroup(ROWS_PER_GROUP, outer);
    outer.element.append(group.element);
    if (after) after.outer!.element.after(outer.element);
    else this.container.prepend(outer.element);
    return group;
  }
}
