// What a launcher loads when it is first opened.
import { html, nothing, type ReactiveController } from 'lit';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import type { GhostChat } from '../../chat/chat/chat.js';
import '../../chat/chat/define.js';
import { chatParts } from '../../chat/chat/parts.js';
import { ContextValue } from '../../shared/controllers/context-value.js';
import { chatRuntimeContext } from '../../shared/controllers/context.js';
import { threadsContext } from '../../shared/controllers/threads-context.js';
import { button } from '../../shared/templates/button.js';
import { CLOSE } from '../../shared/theme/icons.js';
import type { Threads } from '../../../runtime/threads/model.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { PanelController } from './panel-controller.js';
import { RestartController } from './restart-controller.js';

export { panelStyles } from './panel-styles.js';

interface Launcher extends GhostElement {
  readonly open: boolean;
  readonly store?: ChatRuntimeStore;
  readonly options?: object;
  readonly avatar?: string;
  readonly welcome?: string;
  readonly restartable: boolean;
}

/** The header and the chat of a launcher. */
export class Panel implements ReactiveController {
  /** The page gave its own content, in place of the default chat. */
  private readonly isSlotted: boolean;
  private readonly restart: RestartController;
  /** What the chat is connected to. A connection tag in the page's own content is out of the launcher's sight. */
  private found?: {
    readonly chat: GhostChat;
    readonly store: ContextValue<ChatRuntimeStore | undefined>;
    readonly threads: ContextValue<Threads | undefined>;
  };

  constructor(
    private readonly host: Launcher,
    private readonly onClose: () => void,
  ) {
    const template = host.querySelector<HTMLTemplateElement>(':scope > template');
    if (template) host.append(document.importNode(template.content, true));
    this.isSlotted = !!host.querySelector(':scope > :not([slot])');
    this.restart = new RestartController(host, {
      store: () => this.store,
      // A store that the launcher was given is not one of the threads around it.
      threads: () => (host.store ? undefined : this.found?.threads.value),
      focusChat: () => void this.focus(),
    });
    new PanelController(host, onClose);
    host.addController(this);
  }

  get store(): ChatRuntimeStore | undefined {
    return this.found?.store.value;
  }

  private get chat(): GhostChat | null {
    return (this.isSlotted ? this.host : this.host.renderRoot).querySelector('ghost-chat');
  }

  hostUpdated(): void {
    const { chat, isSlotted } = this;
    const { store, options, welcome } = this.host;
    if (!chat) return;
    // The page's own chat keeps what the launcher was not given.
    const given = Object.entries({ store, welcome }).filter(([, value]) => !isSlotted || value);
    Object.assign(chat, { ...Object.fromEntries(given), ...options });
    void this.findConnection(chat);
  }

  async focus(): Promise<void> {
    const { chat, host } = this;
    await chat?.updateComplete;
    if (host.open) (chat ?? host.renderRoot.querySelector<HTMLElement>('.header button'))?.focus();
  }

  private async findConnection(chat: GhostChat): Promise<void> {
    await chat.updateComplete;
    const { composer } = chat;
    if (!composer || chat === this.found?.chat) return;
    const options = { onChange: () => this.host.requestUpdate() };
    this.found = {
      chat,
      store: new ContextValue(composer, chatRuntimeContext, options),
      threads: new ContextValue(composer, threadsContext, options),
    };
  }

  private renderHeader(label: string) {
    const { avatar, localizer } = this.host;
    return html`
      <div part="panel-header" class="header">
        <slot name="header">
          ${avatar ? html`<img part="avatar" class="avatar" src=${avatar} alt="" />` : nothing}
          <bdi class="title">${label}</bdi>
        </slot>
        ${this.restart.renderButton()}
        ${button({ label: localizer.text('close'), icon: CLOSE, classes: 'quiet', onClick: this.onClose })}
      </div>
    `;
  }

  render(label: string) {
    return html`
      ${this.renderHeader(label)} ${this.restart.renderQuestion()}
      <div class="body">
        ${this.isSlotted ? html`<slot></slot>` : html`<ghost-chat exportparts=${chatParts}></ghost-chat>`}
      </div>
    `;
  }
}
