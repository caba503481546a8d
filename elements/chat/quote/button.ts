import { css, html, nothing, type ReactiveController } from 'lit';
import { icon } from '../../shared/theme/icons.js';
import { background, text } from '../../shared/theme/tokens.js';
import type { AidContext } from '../aids/context.js';
import { writeParagraph } from '../aids/write.js';
import type { Draft } from '../composer/drafts.js';
import { boxesOf, type Passage } from './passage.js';

export { composerFor, selectedPassage } from './passage.js';

const QUOTE = 'M10 12H5V6h5v7c0 3-1.5 4.5-4 5M19 12h-5V6h5v7c0 3-1.5 4.5-4 5';
const GAP = 8;
/** A touch screen's own menu stands above a selection, and its handles hang below. */
const TOUCH_GAP = 28;

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/** The button that floats at a selected passage, and writes it into the composer as a Markdown quote. */
export class QuoteButton implements ReactiveController {
  private shown?: { readonly passage: Passage; readonly draft: Draft; readonly closed: AbortController };
  /** A press on the button can end the selection before the click. */
  private isPressed = false;
  /** The text whose offer the user has turned down. */
  private dismissed?: string;

  constructor(private readonly context: AidContext) {
    context.host.addController(this);
  }

  private get element(): HTMLElement | null {
    return this.context.host.renderRoot.querySelector('.quote');
  }

  private get hasFocus(): boolean {
    return !!this.shown && this.context.host.shadowRoot!.activeElement === this.element;
  }

  show(passage: Passage | undefined): void {
    if (passage?.text !== this.dismissed) this.dismissed = undefined;
    if (!passage && (this.isPressed || this.hasFocus)) return;
    this.close();
    if (!passage || this.dismissed) return;
    const closed = new AbortController();
    const listening = { signal: closed.signal, capture: true };
    addEventListener('keydown', this.handleKeydown, listening);
    // A scroll event does not leave its shadow root.
    for (const target of [window, passage.thread.shadowRoot!]) target.addEventListener('scroll', this.place, listening);
    addEventListener('resize', this.place, listening);
    this.shown = { passage, draft: this.context.draft(), closed };
    this.context.host.requestUpdate();
  }

  hostUpdated(): void {
    if (this.shown && this.shown.draft !== this.context.draft()) this.close();
    this.place();
  }

  hostDisconnected(): void {
    this.close();
  }

  private close(): void {
    if (!this.shown) return;
    this.shown.closed.abort();
    this.shown = undefined;
    this.isPressed = false;
    this.context.host.requestUpdate();
  }

  /** Tab leads straight to the button, wherever in the thread the passage is. */
  private readonly handleKeydown = (event: KeyboardEvent): void => {
    const { element, hasFocus } = this;
    if (!element?.matches(':popover-open') || !element.offsetWidth) return;
    if (event.key === 'Tab' && !event.shiftKey && !hasFocus) element.focus();
    else if (event.key === 'Escape') {
      const { text, thread } = this.shown!.passage;
      if (hasFocus) thread.shadowRoot!.querySelector<HTMLElement>('[tabindex]')?.focus({ preventScroll: true });
      this.dismissed = text;
      this.close();
      event.stopPropagation();
    } else return;
    event.preventDefault();
  };

  private readonly handleBlur = (): void => {
    this.dismissed = this.shown?.passage.text;
    this.close();
  };

  /** The button stays inside the thread's box, and goes while the passage is scrolled out of that. */
  private readonly place = (): void => {
    const { element, shown } = this;
    if (!element?.isConnected || !shown) return;
    const view = shown.passage.thread.getBoundingClientRect();
    const [viewTop, viewBottom] = [Math.max(0, view.top), Math.min(innerHeight, view.bottom)];
    const boxes = boxesOf(shown.passage).filter(({ top, bottom }) => bottom > viewTop && top < viewBottom);
    if (!element.togglePopover(boxes.length > 0 || this.hasFocus) || !boxes.length) return;
    const { offsetWidth: width, offsetHeight: height } = element;
    const isTouch = matchMedia('(pointer: coarse)').matches;
    const above = boxes[0]!.top - GAP - height;
    const isAbove = !isTouch && above >= viewTop;
    const line = isAbove ? boxes[0]! : boxes.at(-1)!;
    const top = isAbove ? above : Math.min(line.bottom + (isTouch ? TOUCH_GAP : GAP), innerHeight - height - GAP);
    const left = clamp(line.left + (line.width - width) / 2, view.left + GAP, view.right - width - GAP);
    Object.assign(element.style, { top: `${top}px`, left: `${left}px` });
  };

  private readonly quote = (): void => {
    const { shown } = this;
    this.close();
    if (shown?.draft !== this.context.draft()) return;
    const lines = shown.passage.text.split('\n').map((line) => `> ${line}`.trimEnd());
    writeParagraph(this.context.input, `${lines.join('\n')}\n\n`);
  };

  render(): unknown {
    const { localizer } = this.context.host;
    const button = html`
      <button
        type="button"
        part="quote"
        class="button quote"
        popover="manual"
        @pointerdown=${() => (this.isPressed = true)}
        @pointercancel=${() => (this.isPressed = false)}
        @mouseleave=${() => (this.isPressed = false)}
        @mousedown=${(press: Event) => press.preventDefault()}
        @blur=${this.handleBlur}
        @click=${this.quote}
      >
        ${icon(QUOTE)}${localizer.text('askAbout')}
      </button>
    `;
    return this.shown ? button : nothing;
  }
}

export const styles = [
  css`
    .button.quote,
    .button.quote:hover {
      inset: auto;
      padding-inline: 12px 14px;
      background: light-dark(${background}, color-mix(in srgb, ${text} 12%, ${background}));
      box-shadow: 0 4px 16px rgb(0 0 0 / 14%);
      white-space: nowrap;
    }
    .button.quote:hover {
      background: color-mix(in srgb, ${text} 8%, ${background});
    }
    .quote:not(:popover-open) {
      display: none;
    }
  `,
];
