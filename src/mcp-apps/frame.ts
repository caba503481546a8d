import type { McpUiDisplayMode, McpUiHostContext } from '@modelcontextprotocol/ext-apps/app-bridge';
import { html, nothing, type ReactiveController } from 'lit';
import type { GhostElement } from '../../elements/shared/base/ghost-element.js';
import { button } from '../../elements/shared/templates/button.js';
import { CLOSE } from '../../elements/shared/theme/icons.js';

const FIRST_HEIGHT = 160;
const MAX_HEIGHT = 800;

/** The frame of one run of an app: its sandbox, its size, and whether it fills the screen. */
export class AppFrame implements ReactiveController {
  readonly element = document.createElement('iframe');
  mode: McpUiDisplayMode = 'inline';

  private height = FIRST_HEIGHT;
  private readonly resizes = new ResizeObserver(() => this.host.requestUpdate());

  /** `isHeld` says that the frame must keep its height, because the reader may be about to click below it. */
  constructor(
    private readonly host: GhostElement,
    sandboxUrl: string,
    private readonly isHeld: () => boolean,
  ) {
    const { element } = this;
    // On the page's own origin, `allow-same-origin` would undo the sandbox. Without it, the proxy's origin is one of its own.
    const isElsewhere = new URL(sandboxUrl, document.baseURI).origin !== location.origin;
    element.setAttribute('sandbox', `allow-scripts allow-forms${isElsewhere ? ' allow-same-origin' : ''}`);
    Object.assign(element, { referrerPolicy: 'no-referrer', src: sandboxUrl });
    this.resizes.observe(element);
    host.addController(this);
  }

  dispose(): void {
    this.setMode('inline');
    this.resizes.disconnect();
    this.host.removeController(this);
  }

  hostUpdated(): void {
    const { element, mode } = this;
    if (mode === 'inline' && !this.isHeld()) element.style.height = `${this.height}px`;
    // The transcript keeps the frame's room while the frame fills the screen.
    const place = element.closest<HTMLElement>('.place');
    if (place) place.style.minHeight = mode === 'inline' ? '' : `${this.height + 2}px`;
  }

  resize(height: number): void {
    if (this.mode === 'inline') this.height = Math.max(0, Math.min(Math.ceil(height), MAX_HEIGHT));
    this.host.requestUpdate();
  }

  /** Only a click or a key inside the app lets it fill the screen. */
  get isInUse(): boolean {
    return this.host.shadowRoot!.activeElement === this.element && navigator.userActivation.isActive;
  }

  /** A dialog moves to the top layer without moving in the DOM, which would reload the app. */
  setMode(mode: McpUiDisplayMode): void {
    if (mode === this.mode) return;
    this.mode = mode;
    const dialog = this.element.closest('dialog');
    if (mode === 'inline') dialog?.close();
    else dialog?.showModal();
    this.host.requestUpdate();
  }

  get context(): McpUiHostContext {
    const { clientWidth: width, clientHeight: height } = this.element;
    const limit = this.mode === 'inline' ? { maxHeight: MAX_HEIGHT } : { height };
    return {
      displayMode: this.mode,
      availableDisplayModes: ['inline', 'fullscreen'],
      containerDimensions: { width, ...limit },
    };
  }

  /** `below` stands under the frame in either mode. */
  render(title: string, below: unknown) {
    const isInline = this.mode === 'inline';
    const leave = () => this.setMode('inline');
    const label = this.host.localizer.text('appLeaveFullscreen');
    const bar = html`
      <div class="bar"><bdi>${title}</bdi>${button({ label, icon: CLOSE, classes: 'quiet', onClick: leave })}</div>
    `;
    this.element.title = title;
    return html`
      <div class="place">
        <dialog role=${isInline ? 'none' : nothing} aria-label=${isInline ? nothing : title} @cancel=${leave}>
          ${isInline ? nothing : bar} ${this.element} ${below}
        </dialog>
      </div>
    `;
  }
}
