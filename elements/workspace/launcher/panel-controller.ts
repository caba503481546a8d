import type { LitElement, ReactiveController } from 'lit';
import { smallScreen } from './small-screen.js';
import { deepActiveElement, TopLayer } from './top-layer.js';

/**
 * Opens and closes the launcher's `<dialog>`. On a small screen it is modal, which puts it above all of the page and keeps
 * focus inside, and the page does not scroll. Elsewhere the page stays in use beside it.
 */
export class PanelController implements ReactiveController {
  private smallScreen?: MediaQueryList;
  private scrollLock?: CSSStyleSheet;

  constructor(
    private readonly host: LitElement & { readonly open: boolean },
    private readonly onClose: () => void,
  ) {
    host.addController(this);
    new TopLayer(host, () => host.open && !this.smallScreen?.matches);
  }

  hostConnected(): void {
    this.smallScreen = smallScreen();
    this.smallScreen.addEventListener('change', this.refresh);
    this.refresh();
  }

  hostDisconnected(): void {
    this.smallScreen?.removeEventListener('change', this.refresh);
    this.lockPage(false);
  }

  hostUpdated(): void {
    const { host } = this;
    const panel = host.renderRoot.querySelector('dialog')!;
    panel.addEventListener('cancel', this.handleCancel);
    panel.addEventListener('close', this.refresh);
    // A modal panel in a launcher that the page has hidden would block the page unseen.
    const isModal = host.open && !!this.smallScreen?.matches && host.getClientRects().length > 0;
    this.lockPage(isModal);
    if (panel.open === host.open && panel.matches(':modal') === isModal) return;
    const focused = panel.matches(':focus-within') && deepActiveElement();
    panel.close();
    // Unlike `show`, setting `open` takes no focus.
    if (isModal) panel.showModal();
    else panel.open = host.open;
    if (focused && host.open) focused.focus({ preventScroll: true });
  }

  /** A sheet of its own leaves the page's inline styles to the page's other dialogs. */
  private lockPage(isLocked: boolean): void {
    if (isLocked === !!this.scrollLock) return;
    const others = document.adoptedStyleSheets.filter((sheet) => sheet !== this.scrollLock);
    this.scrollLock = isLocked ? createScrollLock() : undefined;
    document.adoptedStyleSheets = this.scrollLock ? [...others, this.scrollLock] : others;
  }

  /** The browser asks a modal panel to close, as for a phone's Back button. A file input's `cancel` bubbles here too. */
  private readonly handleCancel = (event: Event): void => {
    if (event.target !== event.currentTarget) return;
    event.preventDefault();
    this.onClose();
  };

  private readonly refresh = (): void => this.host.requestUpdate();
}

function createScrollLock(): CSSStyleSheet {
  // The viewport takes its overflow from the body, unless the root has its own.
  const source = getComputedStyle(document.documentElement).overflow === 'visible' ? 'body' : 'html';
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`${source} { overflow: hidden !important }`);
  return sheet;
}
