import type { RowList } from './row-list.js';
import type { Row } from './row.js';
import type { Shelf } from './shelf.js';

/** Rich rows are kept up to this many, so that scrolling back and forth rebuilds nothing. */
const KEPT_ROWS = 40;

/** Decides which rows are drawn in full: those near the viewport, and those that the reader is using. */
export class Nearby {
  private readonly rich = new Set<Row>();
  private readonly shelves = new Set<Shelf>();
  /** The nodes at the two ends of the selection. */
  private selected?: Node[];

  constructor(
    private readonly list: RowList,
    private readonly root: ShadowRoot,
  ) {}

  clear(): void {
    this.rich.clear();
    this.shelves.clear();
  }

  /**
   * The first row between two heights of the window. One that is already drawn is preferred: a row in
   * another form, or on a skipped shelf, is about to change its height.
   */
  firstBetween(top: number, bottom: number): Row | undefined {
    let first: Row | undefined;
    for (const row of this.rich) {
      if (!this.list.has(row) || !this.isNear(row) || (first && first.index < row.index)) continue;
      const box = row.element.getBoundingClientRect();
      if (box.bottom > top && box.top < bottom) first = row;
    }
    return first ?? this.locate(top);
  }

  isNear({ shelf }: Row): boolean {
    return this.shelves.has(shelf!);
  }

  /** The row at the height `y` of the window. It lays out only the shelves that lead there. */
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

    const last = rows.at(-1)!.shelf!;
    let index = search(0, ({ shelf }) => shelf!.outer === last.outer || endsBelow(shelf!.outer!.element));
    const outer = this.reveal(rows[index]!.shelf!.outer!);
    index = search(index, ({ shelf }) => shelf!.outer !== outer || shelf === last || endsBelow(shelf!.element));
    const shelf = this.revealRow(rows[index]!);
    return rows[search(index, (row) => row.shelf !== shelf || endsBelow(row.element))];
  }

  revealRow(row: Row): Shelf {
    this.reveal(row.shelf!.outer!);
    return this.reveal(row.shelf!);
  }

  /** Draws the rows around `pivot` by their estimated heights, without reading the layout. */
  prepare(pivot: Row, above: number, below: number): void {
    this.enrich(this.around(pivot, above, below, (row) => row.estimate));
  }

  /** Draws the rows around `pivot` and lets go of the others. Returns whether the layout will change. */
  settle(pivot: Row, above: number, below: number): boolean {
    this.readSelection();
    const near = this.around(pivot, above, below, (row) =>
      row.view && this.isNear(row) ? row.element.offsetHeight : row.estimate,
    );
    const wanted = new Set(near.flatMap(({ shelf }) => [shelf!, shelf!.outer!]));
    const leaving = [...this.shelves]
      .filter((shelf) => !wanted.has(shelf))
      .map((shelf) => ({ shelf, height: shelf.element.offsetHeight }));
    const grows = [...wanted].some((shelf) => !this.shelves.has(shelf));
    for (const { shelf, height } of leaving) {
      shelf.reserve(height);
      shelf.setNear(false);
      this.shelves.delete(shelf);
    }
    const enriched = this.enrich(near);
    this.trim(pivot);
    return enriched || grows;
  }

  /** Returns whether any row changed. A row that holds an end of the selection keeps the nodes that it has. */
  enrich(rows: Iterable<Row>, reveal = true): boolean {
    let changed = false;
    for (const row of rows) {
      if (reveal) this.revealRow(row);
      if (row.view || this.holdsSelection(row)) continue;
      row.enrich();
      this.rich.add(row);
      changed = true;
    }
    return changed;
  }

  private reveal(shelf: Shelf): Shelf {
    if (!this.shelves.has(shelf)) shelf.setNear(true);
    this.shelves.add(shelf);
    return shelf;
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
    for (const row of this.rich) if (!this.list.has(row)) this.rich.delete(row);
    if (this.rich.size <= KEPT_ROWS) return;
    const distance = (row: Row) => Math.abs(row.index - pivot.index);
    for (const row of [...this.rich].sort((a, b) => distance(a) - distance(b)).slice(KEPT_ROWS)) {
      const inUse =
        row.isLive ||
        row.view?.body?.hasCustomViews ||
        row.element.matches(':focus-within') ||
        this.holdsSelection(row);
      if (inUse || this.isNear(row)) continue;
      row.simplify();
      this.rich.delete(row);
    }
  }

  /** This can force a layout, so it is not read while rows are being added. */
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
