import { html, nothing, type LitElement } from 'lit';
import { property } from 'lit/decorators.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import type { GhostChat } from '../../chat/chat/chat.js';
import { emit } from '../../shared/base/events.js';
import { commonStyles, GhostElement } from '../../shared/base/ghost-element.js';
import { isComposing } from '../../shared/base/keys.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazy } from '../../shared/lazy/lazy.js';
import { BUBBLE, CLOSE, icon } from '../../shared/theme/icons.js';
import type * as Panel from './panel.js';
import { styles } from './styles.js';

export type LauncherOptions = Partial<Omit<GhostChat, keyof LitElement | 'store' | 'composer' | 'thread'>>;

const lazyPanel = lazy(() => import('./panel.js'), 'renderPanel');

declare module '../../shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-toggle': { readonly open: boolean };
  }
}

/**
 * A floating button that opens a chat. The chat's code is loaded, and the chat created, when it is first opened.
 * It passes on the events and CSS parts of `<ghost-chat>`.
 *
 * @slot - A `<template>`, whose content replaces the default chat.
 * @slot icon - Replaces the icon of the closed launcher.
 * @fires ghost-toggle - The user opened or closed the panel. `preventDefault()` vetoes it.
 * @fires ghost-error - The chat could not be loaded.
 * @csspart launcher - The floating button.
 * @csspart panel - The box around the chat.
 * @csspart panel-header - The panel's title and Close button.
 */
export class GhostLauncher extends GhostElement {
  static override styles = [commonStyles, styles];

  @property({ type: Boolean, reflect: true }) open = false;
  /** The name of the button and the title of the panel. */
  @property() label?: string;
  /** The store to use instead of the nearest provider's. */
  @property({ attribute: false }) store?: ChatRuntimeStore;
  /** Properties for the `<ghost-chat>` inside. As an attribute, a JSON object. */
  @property({ type: Object }) options?: LauncherOptions;

  private readonly panel = new LazyController(this, lazyPanel, ({ panelStyles }) => [panelStyles]);
  /** What the panel holds, once it has been opened and the chat's code is here. */
  private content?: 'default' | 'slotted';

  private get chat(): GhostChat | null {
    return (this.content === 'slotted' ? this : this.renderRoot).querySelector('ghost-chat');
  }

  protected override updated(): void {
    const { store, options } = this;
    if (this.content) Object.assign(this.chat ?? {}, options, this.content === 'slotted' && !store ? {} : { store });
    // Until the panel has its Close button it must not cover the page, so it is opened as a plain box.
    else this.renderRoot.querySelector('dialog')!.open = this.open;
  }

  /** Creates the content of the page's template, if there is one. */
  private createContent(): 'default' | 'slotted' {
    const template = this.querySelector<HTMLTemplateElement>(':scope > template');
    if (template) this.append(document.importNode(template.content, true));
    return this.querySelector(':scope > :not([slot])') ? 'slotted' : 'default';
  }

  /** Only the user's own opening moves focus: a page that sets `open` must not take it from their work. */
  private readonly toggle = async (): Promise<void> => {
    const open = !this.open;
    if (!emit(this, 'ghost-toggle', { open })) return;
    this.open = open;
    await this.updateComplete;
    if (this.open) await this.focusPanel();
    else this.renderRoot.querySelector('button')!.focus();
  };

  private async focusPanel(): Promise<void> {
    const { chat } = this;
    await chat?.updateComplete;
    if (this.open) (chat ?? this.renderRoot.querySelector<HTMLElement>('.header button'))?.focus();
  }

  private handleKeydown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !this.open || event.defaultPrevented || isComposing(event)) return;
    event.preventDefault();
    void this.toggle();
  }

  /** The browser asks a modal panel to close, as for a phone's Back button. A file input's `cancel` bubbles here too. */
  private handleCancel(event: Event): void {
    if (event.target !== event.currentTarget) return;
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
        aria-expanded=${this.open ? 'true' : 'false'}
        @click=${this.toggle}
      >
        ${this.open ? icon(CLOSE) : html`<slot name="icon">${icon(BUBBLE)}</slot>`}
      </button>
    `;
  }

  private renderContent({ PanelController, renderPanel }: typeof Panel, label: string) {
    if (!this.content) new PanelController(this);
    this.content ??= this.createContent();
    const isSlotted = this.content === 'slotted';
    return renderPanel({ label, closeLabel: this.t('close'), isSlotted, onClose: () => void this.toggle() });
  }

  override render(): unknown {
    const label = this.label ?? this.t('chat');
    const hasPanel = this.open || this.content;
    return html`
      <div @keydown=${this.handleKeydown}>
        ${this.renderButton(label)}
        <dialog
          part="panel"
          class="panel"
          aria-label=${label}
          ?inert=${!this.open}
          @cancel=${this.handleCancel}
          @close=${() => this.requestUpdate()}
        >
          ${hasPanel ? this.panel.render((module) => this.renderContent(module, label), html`<p>${label}</p>`) : nothing}
        </dialog>
      </div>
    `;
  }
}
