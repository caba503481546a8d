/**
 * A box of rows, or of smaller boxes, that the browser may skip while it is off screen. Watching a box costs
 * the browser time in every frame, so there are two levels: those inside a skipped box are not watched.
 */
export class Shelf {
  readonly element = document.createElement('div');
  /** The sum of the estimated heights inside. */
  private estimate = 0;
  private count = 0;

  constructor(
    private readonly capacity: number,
    readonly outer?: Shelf,
  ) {
    this.element.className = outer ? 'shelf' : 'shelf outer';
    if (outer) outer.count++;
  }

  get isFull(): boolean {
    return this.count >= this.capacity;
  }

  /** Counts a row in or out. An emptied shelf removes itself. */
  account(rows: number, height: number, resized: Set<Shelf>): void {
    this.count += rows;
    this.estimate += height;
    resized.add(this);
    if (!this.count) this.element.remove();
    this.outer?.account(this.count ? 0 : -1, height, resized);
  }

  /** Sets the height that it has while skipped. */
  reserve(height = this.estimate): void {
    this.element.style.containIntrinsicBlockSize = `auto ${Math.round(height)}px`;
  }

  /** A shelf near the viewport is laid out whatever the browser would decide, so that its rows can be measured. */
  setNear(near: boolean): void {
    this.element.classList.toggle('near', near);
  }
}
