import '../../chat/chat/define.js';
import { html, type LitElement, type ReactiveController } from 'lit';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { button } from '../../shared/base/controls.js';
import type { GhostChat } from '../../chat/chat/chat.js';
import { chatParts } from '../../chat/chat/parts.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { BaseView } from '../../shared/lazy/view.js';
import { CLOSE } from '../../shared/theme/icons.js';
import { panelStyles } from './panel-styles.js';

export type LauncherOptions = Partial<Omit<GhostChat, keyof LitElement | 'store' | 'composer' | 'thread'>>;

interface Launcher extends LitElement {
  readonly open: boolean;
  readonly store?: ChatRuntimeStore;
  readonly options?: LauncherOptions;
}

/** What `<ghost-launcher>` opens. This module is the launcher's only way to the chat's code. */
export class LauncherPanel extends BaseView<Launcher> implements ReactiveController {
  readonly styles = [panelStyles];
  private readonly hasOwnContent: boolean;

  constructor(host: Launcher, localizer: Localizer) {
    super(host, localizer);
    const template = host.querySelector<HTMLTemplateElement>(':scope > template');
    if (template) host.append(document.importNode(template.content, true));
    this.hasOwnContent = !!host.querySelector(':scope > :not([slot])');
    host.addController(this);
  }

  private get chat(): GhostChat | null {
    return (this.hasOwnContent ? this.host : this.host.renderRoot).querySelector('ghost-chat');
  }

  hostUpdated(): void {
    const { store, options } = this.host;
    Object.assign(this.chat ?? {}, options, this.hasOwnContent && !store ? {} : { store });
  }

  async focus(): Promise<void> {
    const { chat } = this;
    await chat?.updateComplete;
    if (this.host.open) (chat ?? this.host.renderRoot.querySelector<HTMLElement>('.header button'))?.focus();
  }

  /** Escape belongs to an open popover, such as a citation's, before it closes the panel. */
  usesEscape(): boolean {
    let focused = document.activeElement;
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    const root = focused?.getRootNode();
    return root instanceof ShadowRoot && !!root.querySelector(':popover-open');
  }

  render(label: string, close: () => unknown) {
    const body = this.hasOwnContent ? html`<slot></slot>` : html`<ghost-chat exportparts=${chatParts}></ghost-chat>`;
    return html`<div part="panel-header" class="header"><bdi class="title">${label}</bdi>${button({ label: this.localizer.text('close'), icon: CLOSE, look: 'quiet', onClick: close })}</div><div class="body">${body}</div>`;
  }
}
