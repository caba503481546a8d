import { ContextProvider } from '@lit/context';
import { html, isServer, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { Threads } from '../../../runtime/threads/model.js';
import { GhostChat } from '../../chat/chat/chat.js';
import { emit } from '../../shared/base/events.js';
import { threadsContext } from '../../shared/controllers/threads-context.js';
import { ThreadsController } from '../../shared/controllers/threads-controller.js';
import { StoredState } from '../../shared/stored/stored-state.js';
import { button } from '../../shared/templates/button.js';
import { COMPOSE } from '../thread-list/body/icons.js';
import { threadListParts } from '../thread-list/parts.js';
import { BarePageController } from './bare-page.js';
import { OpenThreadController } from './open-thread.js';
import { PanelController } from './panel-controller.js';
import { SidebarController } from './sidebar.js';
import { styles } from './styles.js';

const SIDEBAR = 'M6 4h12a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM9.5 4v16';

declare module '../../shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-sidebar-toggle': { readonly collapsed: boolean };
  }
}

/**
 * A whole chat app: a `<ghost-chat>`, with all of its properties, slots and events, a sidebar that lists the threads,
 * and a `<ghost-panel>` for artifacts.
 * Put it inside a connection tag, or give it `threads`.
 *
 * @slot sidebar-header - At the top of the sidebar, for a name or a logo.
 * @slot sidebar-footer - At the bottom of the sidebar, for an account or links.
 * @slot toolbar - At the end of the bar above the chat.
 * @slot panel - Beside the chat. A `<ghost-panel>` here takes the place of the app's own.
 * @fires ghost-thread-select - The user picked a thread. `preventDefault()` vetoes it, as it does each command of the list.
 * @fires ghost-thread-new - The user asked for a new thread.
 * @fires ghost-thread-rename - The user gave a thread a new title.
 * @fires ghost-thread-pin - The user pinned a thread, or unpinned it.
 * @fires ghost-thread-export - The user asked for a thread as Markdown.
 * @fires ghost-thread-delete - The user asked to delete a thread, and confirmed it.
 * @fires ghost-sidebar-toggle - The user collapsed the sidebar, or brought it back.
 * @fires ghost-panel-toggle - The panel has opened or closed.
 * @csspart sidebar - The sidebar, also while it is in the drawer.
 * @csspart bar - The bar above the chat.
 * @csspart thread-title - The open thread's title in that bar.
 * @cssprop --ghost-sidebar-width - The default is 260px.
 */
export class GhostApp extends GhostChat {
  static override styles = [...GhostChat.styles, styles];

  /** The set of threads to use instead of the connection tag's. */
  @property({ attribute: false }) threads?: Threads;
  /** Makes the open thread follow the address. It says where the ID goes: `?chat` (the default), `#/chat/` or `/chat/`. */
  @property() route?: string;
  /** Hides the sidebar where there is room for it. */
  @property({ type: Boolean }) collapsed = false;
  /** Any of `new`, `search`, `rename`, `pin`, `export` and `delete`. The default is all that the set supports. */
  @property() controls?: string;

  private readonly threadSet: ThreadsController = new ThreadsController(this, {
    own: () => this.threads ?? undefined,
    select: ({ open }) => open.summary?.title,
  });
  private readonly threadsProvider = new ContextProvider(this, { context: threadsContext });
  private readonly openThread: OpenThreadController = new OpenThreadController(this, () => this.threadSet.threads);
  private readonly sidebar = new SidebarController(this);
  private readonly panel: PanelController = new PanelController(this);
  private readonly stored = new StoredState(this);
  /** The reader's own choice of `collapsed`, which is kept under the `persist` key. */
  private chosenCollapsed?: boolean;
  /** The last press in the sidebar was a mouse's, and not a key's or a finger's. */
  private isByMouse = false;

  constructor() {
    super();
    if (!isServer) new BarePageController(this, this.attachInternals());
  }

  protected override willUpdate(...changes: Parameters<GhostChat['willUpdate']>): void {
    if (!isServer) this.openThread.follow();
    this.threadsProvider.setValue(this.threadSet.threads);
    super.willUpdate(...changes);
    this.stored.keep<boolean>({
      threadId: '',
      name: 'sidebar',
      read: () => this.chosenCollapsed,
      restore: (chosen) => (this.collapsed = (this.chosenCollapsed = chosen) ?? this.collapsed),
    });
  }

  /** Over a `store` with no set of threads, the app is a plain chat. */
  private get hasSidebar(): boolean {
    return !!this.threadSet.threads || !this.store;
  }

  private async toggleSidebar(isShown: boolean): Promise<void> {
    if (this.sidebar.isDrawer) return this.sidebar.setDrawer(isShown);
    if (!emit(this, 'ghost-sidebar-toggle', { collapsed: !isShown })) return;
    this.collapsed = this.chosenCollapsed = !isShown;
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>(isShown ? '.hide-sidebar' : '.show-sidebar')?.focus();
  }

  private startThread(): void {
    if (!emit(this, 'ghost-thread-new', {})) return;
    this.threadSet.threads?.newThread();
    this.focus();
  }

  /** A pick closes the drawer. Focus stays in the list for a reader who walks it by keyboard. */
  private async handlePick(event: Event): Promise<void> {
    // The page's listeners, which may veto the pick, and the list's own update come first.
    await (event.target as HTMLElementTagNameMap['ghost-thread-list']).updateComplete;
    if (event.defaultPrevented) return;
    this.sidebar.setDrawer(false);
    if (this.isByMouse || event.type === 'ghost-thread-new') this.focus({ preventScroll: true });
  }

  private renderList() {
    return html`
      <ghost-thread-list
        exportparts=${threadListParts}
        .controls=${this.controls}
        @pointerdown=${(event: PointerEvent) => (this.isByMouse = event.pointerType === 'mouse')}
        @keydown=${() => (this.isByMouse = false)}
        @ghost-thread-select=${this.handlePick}
        @ghost-thread-new=${this.handlePick}
      ></ghost-thread-list>
    `;
  }

  private renderToggle(isShown: boolean) {
    return button({
      label: this.t(isShown ? 'showSidebar' : 'hideSidebar'),
      icon: SIDEBAR,
      classes: `quiet ${isShown ? 'show-sidebar' : 'hide-sidebar'}`,
      onClick: () => void this.toggleSidebar(isShown),
    });
  }

  private renderSidebar() {
    return html`
      <nav part="sidebar" class="sidebar" aria-label=${this.t('threads')} ?hidden=${this.isCollapsed}>
        <div class="sidebar-top">
          <slot name="sidebar-header"></slot>
          ${this.renderToggle(false)}
        </div>
        ${this.threadSet.threads ? this.renderList() : nothing}
        <slot name="sidebar-footer"></slot>
      </nav>
    `;
  }

  private get isCollapsed(): boolean {
    return this.collapsed && !this.sidebar.isDrawer;
  }

  /** The sidebar fills the dialog, so a click whose target is the dialog itself was on the backdrop. */
  private renderDrawer() {
    const close = (event: Event) => event.target === event.currentTarget && this.sidebar.setDrawer(false);
    return html`
      <dialog class="drawer" aria-label=${this.t('threads')} data-takes-escape @click=${close} @cancel=${close}>
        ${this.renderSidebar()}
      </dialog>
    `;
  }

  private renderBar() {
    const isSidebarAway = this.hasSidebar && (this.sidebar.isDrawer || this.collapsed);
    const offersNew = isSidebarAway && /\bnew\b/i.test(this.controls ?? 'new');
    const newButton = {
      label: this.t('newThread'),
      icon: COMPOSE,
      classes: 'quiet',
      onClick: () => this.startThread(),
    };
    return html`
      <div part="bar" class="app-bar">
        ${isSidebarAway ? this.renderToggle(true) : nothing}
        <div part="thread-title" class="thread-title">
          <bdi>${this.threadSet.snapshot?.open.summary?.title}</bdi>
        </div>
        <slot name="toolbar"></slot>
        ${offersNew ? button(newButton) : nothing}
      </div>
    `;
  }

  override render(): unknown {
    const { isDrawer } = this.sidebar;
    return html`
      <div class="app">
        ${this.hasSidebar ? (isDrawer ? this.renderDrawer() : this.renderSidebar()) : nothing}
        <div class="app-content">
          <div class="app-main">
            ${this.renderBar()}
            <div class="app-stage">
              ${super.render()}
              <slot name="panel"></slot>
            </div>
          </div>
          ${this.panel.render()}
        </div>
      </div>
    `;
  }
}
