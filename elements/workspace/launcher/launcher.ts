import { html, isServer, nothing, type LitElement } from 'lit';
import { property } from 'lit/decorators.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import type { GhostChat } from '../../chat/chat/chat.js';
import { emit } from '../../shared/base/events.js';
import { commonStyles, GhostElement } from '../../shared/base/ghost-element.js';
import { isComposing } from '../../shared/base/keys.js';
import { awaitLateProviders } from '../../shared/controllers/context.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazy } from '../../shared/lazy/lazy.js';
import { PersistKey } from '../../shared/stored/persist-key.js';
import { BUBBLE, CLOSE, icon } from '../../shared/theme/icons.js';
import type * as PanelModule from './panel.js';
import { styles } from './styles.js';
import type * as VisitModule from './visit-controller.js';

export type LauncherOptions = Partial<Omit<GhostChat, keyof LitElement | 'store' | 'composer' | 'thread'>>;

const lazyPanel = lazy(() => import('./panel.js'), 'Panel');
const lazyVisit = lazy(() => import('./visit-controller.js'), 'VisitController');

declare module '../../shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-toggle': { readonly open: boolean };
    'ghost-unread': { readonly count: number };
  }
}

/**
 * A floating button that opens a chat. The chat's code is loaded, and the chat created, when it is first opened.
 * It passes on the events and CSS parts of `<ghost-chat>`.
 *
 * @slot - A `<template>`, whose content replaces the default chat.
 * @slot icon - Replaces the icon of the closed launcher.
 * @slot header - Replaces the avatar and the title in the panel's header.
 * @fires ghost-toggle - The user opened or closed the panel. `preventDefault()` vetoes it.
 * @fires ghost-unread - The number of unread messages has changed.
 * @fires ghost-thread-new - The user chose to start again. `preventDefault()` keeps a connection tag on its thread.
 * @fires ghost-error - The chat could not be loaded.
 * @csspart launcher - The floating button.
 * @csspart unread - The number of unread messages, on the button.
 * @csspart panel - The box around the chat.
 * @csspart panel-header - The panel's title and buttons.
 * @csspart avatar - The picture beside the title.
 * @csspart restart - The button that starts again.
 */
export class GhostLauncher extends GhostElement {
  static override styles = [commonStyles, styles];

  @property({ type: Boolean, reflect: true }) open = false;
  /** The name of the button and the title of the panel. */
  @property() label?: string;
  /** The address of a picture for the panel's header. */
  @property() avatar?: string;
  /** A first message, in Markdown. It is only shown: no backend receives it. */
  @property() welcome?: string;
  /** Keeps the open state, the unread count and the reader's typing under this key. The default is the connection tag's. */
  @property() persist?: string;
  /** Offers to start again over your own store, which you do on `ghost-thread-new`. A connection tag needs no such thing. */
  @property({ type: Boolean }) restartable = false;
  /** The store to use instead of the nearest provider's. */
  @property({ attribute: false }) store?: ChatRuntimeStore;
  /** Properties for the `<ghost-chat>` inside. As an attribute, a JSON object. */
  @property({ type: Object }) options?: LauncherOptions;

  private readonly key: PersistKey = new PersistKey(this);
  private readonly visitModule = new LazyController(this, lazyVisit, ({ unreadStyles }) => [unreadStyles]);
  private readonly panelModule = new LazyController(this, lazyPanel, ({ panelStyles }) => [panelStyles]);
  private visit?: VisitModule.VisitController;
  /** Created once the launcher has been opened and the chat's code is here. */
  private panel?: PanelModule.Panel;
  private wasToggled = false;

  /** How many messages have arrived since the panel was last open. */
  get unread(): number {
    return this.visit?.unread ?? 0;
  }

  override connectedCallback(): void {
    if (!isServer) awaitLateProviders();
    super.connectedCallback();
  }

  protected override updated(): void {
    // Until the panel has its Close button it must not cover the page, so it is opened as a plain box.
    if (!this.panel) this.renderRoot.querySelector('dialog')!.open = this.open;
  }

  /** Only the user's own opening moves focus: a page that sets `open` must not take it from their work. */
  private readonly toggle = async (): Promise<void> => {
    const open = !this.open;
    if (!emit(this, 'ghost-toggle', { open })) return;
    this.open = open;
    this.wasToggled = true;
    await this.updateComplete;
    if (this.open) await this.panel?.focus();
    else this.renderRoot.querySelector('button')!.focus();
  };

  private handleKeydown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !this.open || event.defaultPrevented || isComposing(event)) return;
    event.preventDefault();
    void this.toggle();
  }

  private renderButton(label: string) {
    return html`
      <button
        type="button"
        part="launcher"
        class="button primary launcher"
        aria-label=${label}
        aria-haspopup="dialog"
        aria-describedby=${this.unread ? 'unread' : nothing}
        aria-expanded=${this.open ? 'true' : 'false'}
        @click=${this.toggle}
      >
        ${this.open ? icon(CLOSE) : html`<slot name="icon">${icon(BUBBLE)}</slot>`}
      </button>
    `;
  }

  private renderUnread() {
    const module = isServer ? undefined : this.visitModule.use();
    this.visit ??=
      module &&
      new module.VisitController(this, {
        key: () => this.key.value,
        store: () => this.panel?.store ?? this.store,
        wasToggled: () => this.wasToggled,
      });
    return this.visit?.render();
  }

  private renderPanel(label: string) {
    if (!this.open && !this.panel && !this.visit?.awaitsReply) return nothing;
    const draw = ({ Panel }: typeof PanelModule) =>
      (this.panel ??= new Panel(this, () => void this.toggle())).render(label);
    return this.panelModule.render(draw, html`<p>${label}</p>`);
  }

  override render(): unknown {
    // Asking for a string fetches the page's language, which is then there when an unread count is announced.
    const defaultLabel = this.t('chat');
    const label = this.label ?? defaultLabel;
    return html`
      <div @keydown=${this.handleKeydown}>
        ${this.renderButton(label)} ${this.renderUnread()}
        <div class="layer">
          <dialog part="panel" class="panel" aria-label=${label} ?inert=${!this.open}>
            ${this.renderPanel(label)}
          </dialog>
        </div>
      </div>
    `;
  }
}
