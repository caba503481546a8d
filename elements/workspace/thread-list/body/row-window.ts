import type { LitElement, ReactiveController } from 'lit';

/** The height of a row, in `em`. All are alike, so a row's place follows from its index. */
export const ROW_HEIGHT = 2.375;
/** Rows drawn beyond each edge, so that a fast scroll shows no gap. */
const OVERSCAN = 12;

/** Tells which rows of a long list are in or near its scrolling box. */
export class RowWindow implements ReactiveController {
  private first = 0;
  /** Rows that fit in the box. */
  size = 20;
  /** Drawing rows can resize the box, which an observer reports as an error if it happens in the same frame. */
  private readonly observer = new ResizeObserver(() => requestAnimationFrame(this.measure));
  private observed?: Element;

  constructor(
    private readonly host: LitElement,
    private readonly findBox: () => HTMLElement | null,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostUpdated(): void {
    const box = this.findBox();
    if (box && box !== this.observed && this.host.isConnected) this.observer.observe((this.observed = box));
  }

  hostDisconnected(): void {
    this.observer.disconnect();
    this.observed = undefined;
  }

  /** Call when the box scrolls. */
  readonly measure = (): void => {
    const box = this.findBox();
    if (!box?.clientHeight) return;
    const rowHeight = parseFloat(getComputedStyle(box).fontSize) * ROW_HEIGHT;
    this.first = Math.floor(box.scrollTop / rowHeight);
    this.size = Math.ceil(box.clientHeight / rowHeight);
    this.host.requestUpdate();
  };

  /** In order, the indexes to draw: those near the box, and `kept` wherever it is. */
  indexes(count: number, kept: number): number[] {
    const start = Math.max(0, Math.min(this.first, count - this.size) - OVERSCAN);
    const near = Array.from({ length: this.size + 2 * OVERSCAN }, (_, offset) => start + offset);
    return [...new Set([...near, kept])].filter((index) => index >= 0 && index < count).sort((a, b) => a - b);
  }
}
