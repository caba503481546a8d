import type { RowList } from './row-list.js';
import type { Row } from './row.js';
import type { RowGroup } from './row-group.js';

/** Full rows are kept up to this many, so that scrolling back and forth rebuilds nothing. */
const KEPT_ROWS = 40;

/** Decides which rows are drawn in full: those near the viewport, and those that the reader is using. */
export class FullRows {
  private readonly rows = new Set<Row>();
  private readonly nearGroups = new Set<RowGroup>();
  /** The nodes at the two ends of the selection. */
  private selected?: Node[];

  constructor(
    private readonly list: RowList,
    private readonly root: ShadowRoot,
  ) {}

  clear(): void {
    this.rows.clear();
    this.nearGroups.clear();
  }

  /**
   * The first row between two heights of the window. One that is already drawn is preferred: a row in
   * another form, or in a skipped group, is about to change its height.
   */
  firstBetween(top: number, bottom: number): Row | undefined {
    let first: Row | undefined;
    for (const row of this.rows) {
      if (!this.list.has(row) || !this.isNear(row) || (first && first.index < row.index)) continue;
      const box = row.element.getBoundingClientRect();
      if (box.bottom > top && box.top < bottom) first = row;
    }
    return first ?? this.locate(top);
  }

  isNear({ group }: Row): boolean {
    return this.nearGroups.has(group!);
  }

  /** The row at the height `y` of the window. It lays out only the groups that lead there. */
  private locate(y: number): Row | undefined {
    const { rows } = this.list;
    if (!rows.length) return undefined;
    const endsBelow = (element: Element) => element.getBoundingClientRect().bottom > y;
    const search = (from: number, test: (row: Row) => boolean): number => {
      let low = from;
      for (let high = rows.length - 1; low < high;) {
        const middle = (low + high) >> 1;
        if (test(rows[middle]!)) high = middle;
        else low = middle + 1;
      }
      return low;
    };

    const last = rows.at(-1)!.group!;
    let index = search(0, ({ group }) => group!.outer === last.outer || endsBelow(group!.outer!.element));
    const outer = this.reveal(rows[index]!.group!.outer!);
    index = search(index, ({ group }) => group!.outer !== outer || group === last || endsBelow(group!.element));
    const group = this.revealRow(rows[index]!);
    return rows[search(index, (row) => row.group !== group || endsBelow(row.element))];
  }

  revealRow(row: Row): RowGroup {
    this.reveal(row.group!.outer!);
    return this.reveal(row.group!);
  }

  /** Draws the rows around `pivot` by their estimated heights, without reading the layout. */
  prepare(pivot: Row, above: number, below: number): void {
    this.showInFull(this.around(pivot, above, below, (row) => row.estimate));
  }

  /** Draws the rows around `pivot` and lets go of the others. Returns whether the layout will change. */
  settle(pivot: Row, above: number, below: number): boolean {
    this.readSelection();
    const near = this.around(pivot, above, below, (row) =>
      row.full && this.isNear(row) ? row.element.offsetHeight : row.estimate,
    );
    const wanted = new Set(near.flatMap(({ group }) => [group!, group!.outer!]));
    const leaving = [...this.nearGroups]
      .filter((group) => !wanted.has(group))
      .map((group) => ({ group, height: group.element.offsetHeight }));
    const grows = [...wanted].some((group) => !this.nearGroups.has(group));
    for (const { group, height } of leaving) {
      group.reserve(height);
      group.setNear(false);
      this.nearGroups.delete(group);
    }
    const upgraded = this.showInFull(near);
    this.trim(pivot);
    return upgraded || grows;
  }

  /** Returns whether any row changed. A row that holds an end of the selection keeps the nodes that it has. */
  showInFull(rows: Iterable<Row>, reveal = true): boolean {
    let changed = false;
    for (const row of rows) {
      if (reveal) this.revealRow(row);
      if (row.full || this.holdsSelection(row)) continue;
      row.showInFull();
      this.rows.add(row);
      changed = true;
    }
    return changed;
  }

  private reveal(group: RowGroup): RowGroup {
    if (!this.nearGroups.has(group)) group.setNear(true);
    this.nearGroups.add(group);
    return group;
  }

  /** The rows from `above` pixels over the top of `pivot` to `below` pixels under it. */
  private around(pivot: Row, above: number, below: number, heightOf: (row: Row) => number): Row[] {
    const { rows } = this.list;
    let first = pivot.index;
    let last = first;
    for (let covered = 0; covered < above && first > 0;) covered += heightOf(rows[--first]!);
    for (let covered = heightOf(pivot); covered < below && last < rows.length - 1;) covered += heightOf(rows[++last]!);
    return rows.slice(first, last + 1);
  }

  private trim(pivot: Row): void {
    for (const row of this.rows) if (!this.list.has(row)) this.rows.delete(row);
    if (this.rows.size <= KEPT_ROWS) return;
    const distance = (row: Row) => Math.abs(row.index - pivot.index);
    for (const row of [...this.rows].sort((a, b) => distance(a) - distance(b)).slice(KEPT_ROWS)) {
      const inUse =
        row.isLive ||
        row.full?.partsElement?.hasCustomViews ||
        row.element.matches(':focus-within') ||
        this.holdsSelection(row);
      if (inUse || this.isNear(row)) continue;
      row.showPlain();
      this.rows.delete(row);
    }
  }

  /** Reading the selection can force a layout, so it is not done while rows are being added. */
  private readSelection(): void {
    const range = getSelection()?.getComposedRanges?.({ shadowRoots: [this.root] })[0];
    const at = (node: Node, offset: number) => node.childNodes[offset] ?? node;
    this.selected =
      range && !range.collapsed
        ? [at(range.startContainer, range.startOffset), at(range.endContainer, range.endOffset - 1)]
        : undefined;
  }

  get hasSelection(): boolean {
    return !!this.selected;
  }

  private holdsSelection(row: Row): boolean {
    return !!this.selected?.some((node) => row.element.contains(node));
  }
}
