/**
 * A box of rows, or of smaller boxes, that the browser may skip while it is off screen. Watching a box costs
 * the browser time in every frame, so there are two levels: those inside a skipped box are not watched.
 */
export class RowGroup {
  readonly element = document.createElement('div');
  /** The sum of the estimated heights inside. */
  private estimate = 0;
  private count = 0;

  constructor(
    private readonly capacity: number,
    readonly outer?: RowGroup,
  ) {
    this.element.className = outer ? 'row-group' : 'row-group outer';
    if (outer) outer.count++;
  }

  get isFull(): boolean {
    return this.count >= this.capacity;
  }

  /** Counts a row in or out. An emptied group removes itself. */
  countRows(rows: number, height: number, resized: Set<RowGroup>): void {
    this.count += rows;
    this.estimate += height;
    resized.add(this);
    if (!this.count) this.element.remove();
    this.outer?.countRows(this.count ? 0 : -1, height, resized);
  }

  /** Sets the height that the group has while the browser skips it. */
  reserve(height = this.estimate): void {
    this.element.style.containIntrinsicBlockSize = `auto ${Math.round(height)}px`;
  }

  /** A group near the viewport is laid out whatever the browser would decide, so that its rows can be measured. */
  setNear(near: boolean): void {
    this.element.classList.toggle('near', near);
  }
}
