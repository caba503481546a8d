import { isServer, type LitElement, type ReactiveController } from 'lit';

/** In an app that is narrower than this many pixels, the sidebar is a drawer. */
const NARROW = 720;

/** Knows whether the app has room for its sidebar, and otherwise opens and closes it as a modal drawer. */
export class SidebarController implements ReactiveController {
  isDrawer = false;
  isDrawerOpen = false;

  private observer?: ResizeObserver;

  constructor(private readonly host: LitElement) {
    host.addController(this);
  }

  hostConnected(): void {
    if (isServer) return;
    this.observer = new ResizeObserver(() => this.measure());
    this.observer.observe(this.host);
  }

  hostDisconnected(): void {
    this.observer?.disconnect();
    this.setDrawer(false);
  }

  hostUpdate(): void {
    // The observer reports only after the first paint, which on a phone would show the sidebar for a moment.
    if (!this.host.hasUpdated) this.measure();
  }

  /** The drawer opens and closes at once, so that the caller can move focus next. */
  setDrawer(isOpen: boolean): void {
    const drawer = this.host.renderRoot?.querySelector<HTMLDialogElement>('.drawer');
    this.isDrawerOpen = isOpen && !!drawer;
    this.host.requestUpdate();
    if (!drawer || drawer.open === isOpen) return;
    if (!isOpen) return drawer.close();
    // A modal dialog is placed in the window, and the app may be only a part of that.
    const { top, bottom, left, right } = this.host.getBoundingClientRect();
    const start = drawer.matches(':dir(rtl)') ? document.documentElement.clientWidth - right : left;
    drawer.style.insetBlock = `${Math.max(0, top)}px ${Math.max(0, innerHeight - bottom)}px`;
    drawer.style.insetInlineStart = `${Math.max(0, start)}px`;
    drawer.showModal();
  }

  private measure(): void {
    const width = this.host.offsetWidth;
    // A drawer in an app that the page has hidden would block the page unseen.
    if (this.isDrawerOpen && (!width || width >= NARROW)) this.setDrawer(false);
    if (!width || this.isDrawer === width < NARROW) return;
    this.isDrawer = !this.isDrawer;
    this.host.requestUpdate();
  }
}
