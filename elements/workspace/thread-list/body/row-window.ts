import type { LitElement, ReactiveController } from 'lit';
import { rowsIn, type Place } from './layout.js';

/** Rows drawn beyond each edge, so that a fast scroll shows no gap. */
const OVERSCAN = 12;

/** Tells which rows of a long list are in or near its scrolling box. */
export class RowWindow implements ReactiveController {
  /** How far the box is scrolled, in `em`. */
  private scrolled = 0;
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
    const em = parseFloat(getComputedStyle(box).fontSize);
    this.scrolled = box.scrollTop / em;
    this.size = rowsIn(box.clientHeight / em);
    this.host.requestUpdate();
  };

  /** Whether the last row is in or near the box. */
  reachesEnd(places: readonly Place[]): boolean {
    return this.firstInView(places) + this.size + OVERSCAN >= places.length;
  }

  private firstInView(places: readonly Place[]): number {
    return places.findLastIndex(({ top }) => top <= this.scrolled);
  }

  /** In order, the indexes to draw: those near the box, and `kept` wherever it is. */
  indexes(places: readonly Place[], kept: number): number[] {
    const count = places.length;
    const start = Math.max(0, Math.min(this.firstInView(places), count - this.size) - OVERSCAN);
    const near = Array.from({ length: this.size + 2 * OVERSCAN }, (_, offset) => start + offset);
    return [...new Set([...near, kept])].filter((index) => index >= 0 && index < count).sort((a, b) => a - b);
  }
}
