import { html, isServer, type LitElement, type ReactiveController } from 'lit';
import { hostOf } from '../../shared/base/tree.js';

/** With less room than this many pixels for the two, the panel covers the chat. */
const NARROW = 700;
/** Resizing leaves the chat and the panel at least this many pixels each. */
const SMALLEST = 320;
const KEY_STEP = 32;

/** The box that the element is laid out in. Slots and connection tags have none. */
function containerOf(element: Element): Element | undefined {
  const parent = element.assignedSlot ?? element.parentElement ?? hostOf(element);
  return parent && getComputedStyle(parent).display === 'contents' ? containerOf(parent) : parent;
}

/** Knows whether the panel has room beside the chat, and lets the reader resize it. */
export class Placement implements ReactiveController {
  /** The width that the reader chose, in pixels. */
  chosenWidth?: number;

  private room = 0;
  private width = 0;
  /** The panel comes before the chat in its row, so the handle is at its end. That holds when the direction changes. */
  private isFirst = false;
  private container?: Element;
  private observer?: ResizeObserver;
  private drag?: { readonly x: number; readonly width: number };
  private hasSetWidth = false;

  constructor(
    private readonly host: LitElement,
    private readonly findThread: () => Element | null | undefined,
  ) {
    host.addController(this);
  }

  get isNarrow(): boolean {
    return this.room < NARROW;
  }

  private get isRightToLeft(): boolean {
    return getComputedStyle(this.host).direction === 'rtl';
  }

  hostConnected(): void {
    if (isServer) return;
    this.observer = new ResizeObserver(() => this.measure());
    this.observer.observe(this.host);
  }

  hostDisconnected(): void {
    this.observer?.disconnect();
    this.container = undefined;
  }

  hostUpdate(): void {
    if (!this.container && this.host.isConnected) this.measure();
  }

  hostUpdated(): void {
    // Until the reader resizes the panel, its width is the page's to set.
    if (this.chosenWidth) this.host.style.width = `${this.clamp(this.chosenWidth)}px`;
    else if (this.hasSetWidth) this.host.style.removeProperty('width');
    this.hasSetWidth = !!this.chosenWidth;
  }

  /** The panel may have been slotted since it was last measured, so its container is looked up each time. */
  measure(): void {
    const container = containerOf(this.host);
    if (container && container !== this.container) this.observer?.observe(container);
    this.container = container;
    const { left, width } = this.host.getBoundingClientRect();
    const room = container?.clientWidth || this.room;
    if (room === this.room && width === this.width) return;
    const thread = this.findThread()?.getBoundingClientRect();
    this.isFirst = !!thread && (this.isRightToLeft ? left > thread.left : left < thread.left);
    [this.room, this.width] = [room, width];
    // A change of size while the observer reports would be an error of the page.
    if (this.host.hasUpdated) requestAnimationFrame(() => this.host.requestUpdate());
  }

  private clamp(width: number): number {
    return Math.round(Math.max(SMALLEST, Math.min(width, this.room - SMALLEST)));
  }

  private resize(width: number): void {
    this.chosenWidth = this.clamp(width);
    this.host.requestUpdate();
  }

  /** The width after the handle has moved this far to the right. */
  private movedBy(width: number, distance: number): number {
    return width + (this.isFirst !== this.isRightToLeft ? distance : -distance);
  }

  private readonly handleKey = (event: KeyboardEvent): void => {
    const width = this.host.offsetWidth;
    const [left, right] = [this.movedBy(width, -KEY_STEP), this.movedBy(width, KEY_STEP)];
    const next = { ArrowLeft: left, ArrowRight: right, Home: SMALLEST, End: this.room }[event.key];
    if (next === undefined || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    this.resize(next);
  };

  private readonly startDrag = (event: PointerEvent): void => {
    if (event.button) return;
    event.preventDefault();
    (event.target as Element).setPointerCapture(event.pointerId);
    this.drag = { x: event.clientX, width: this.host.offsetWidth };
    this.host.requestUpdate();
  };

  private readonly continueDrag = ({ clientX }: PointerEvent): void => {
    if (this.drag) this.resize(this.movedBy(this.drag.width, clientX - this.drag.x));
  };

  private readonly endDrag = (): void => {
    this.drag = undefined;
    this.host.requestUpdate();
  };

  renderHandle(label: string) {
    const percent = (width: number) => Math.round((100 * width) / this.room);
    return html`
      <div
        part="resizer"
        class="resizer ${this.isFirst ? 'end' : 'start'} ${this.drag ? 'dragging' : ''}"
        role="separator"
        tabindex="0"
        aria-label=${label}
        aria-orientation="vertical"
        aria-valuemin=${percent(SMALLEST)}
        aria-valuemax=${percent(this.room - SMALLEST)}
        aria-valuenow=${percent(this.clamp(this.chosenWidth ?? this.width))}
        @keydown=${this.handleKey}
        @pointerdown=${this.startDrag}
        @pointermove=${this.continueDrag}
        @lostpointercapture=${this.endDrag}
      ></div>
    `;
  }
}
