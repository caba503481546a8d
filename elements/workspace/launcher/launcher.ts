import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { emit } from '../../shared/base/events.js';
import { isComposing } from '../../shared/base/keys.js';
import { LazyElement } from '../../shared/lazy/lazy-element.js';
import { CLOSE, icon } from '../../shared/theme/icons.js';
import type { LauncherOptions, LauncherPanel } from './panel.js';
import { styles } from './styles.js';

const BUBBLE = 'M12 4c5 0 9 3.4 9 7.7s-4 7.7-9 7.7q-1.4 0-2.7-.3L4.5 21l.9-3.9C3.9 15.7 3 13.8 3 11.7C3 7.4 7 4 12 4z';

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
export class GhostLauncher extends LazyElement<LauncherPanel> {
  static override styles = [...LazyElement.styles, styles];

  @property({ type: Boolean, reflect: true }) open = false;
  /** The name of the button and the title of the panel. */
  @property() label?: string;
  /** The store to use instead of the nearest provider's. */
  @property({ attribute: false }) store?: ChatRuntimeStore;
  /** Properties for the `<ghost-chat>` inside. As an attribute, a JSON object. */
  @property({ type: Object }) options?: LauncherOptions;

  protected override async importView() {
    return (await import('./panel.js')).LauncherPanel;
  }

  /** Only the user's own opening moves focus: a page that sets `open` must not take it from their work. */
  private readonly toggle = async (): Promise<void> => {
    const open = !this.open;
    if (!emit(this, 'ghost-toggle', { open })) return;
    this.open = open;
    await this.updateComplete;
    if (this.open) await this.view?.focus();
    else this.renderRoot.querySelector('button')!.focus();
  };

  private handleKeydown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !this.open || event.defaultPrevented || isComposing(event)) return;
    if (!this.view?.usesEscape()) void this.toggle();
  }

  override render() {
    const { open } = this;
    const label = this.label ?? this.t('chat');
    const content =
      open || this.view ? this.renderView((panel) => panel.render(label, this.toggle), html`<p>${label}</p>`) : nothing;
    return html`<div @keydown=${this.handleKeydown}><button type="button" part="launcher" class="button primary launcher" aria-label=${label} aria-haspopup="dialog" aria-expanded=${open ? 'true' : 'false'} @click=${this.toggle}>${open ? icon(CLOSE) : html`<slot name="icon">${icon(BUBBLE)}</slot>`}</button><div part="panel" class="panel" role="dialog" aria-label=${label} ?inert=${!open}>${content}</div></div>`;
  }
}
