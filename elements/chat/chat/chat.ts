import { ContextProvider } from '@lit/context';
import { html, nothing, type PropertyValues, type ReactiveElement } from 'lit';
import { property } from 'lit/decorators.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { attachmentDefaults, type AttachmentSettings, type Upload } from '../attachments/settings.js';
import { button } from '../../shared/base/controls.js';
import type { GhostEvent } from '../../shared/base/events.js';
import type { GhostComposer } from '../composer/composer.js';
import { composerParts } from '../composer/parts.js';
import { chatRuntimeContext } from '../../shared/controllers/context.js';
import { ChatRuntimeController } from '../../shared/controllers/runtime-controller.js';
import { PartsOwner } from '../../parts/message-parts/parts-owner.js';
import type { Suggestion } from '../suggestions/suggestions.js';
import { baseStyles, buttonStyles } from '../../shared/theme/base.js';
import { threadParts } from '../thread/parts.js';
import type { AutoscrollMode } from '../thread/scroller.js';
import { servedPlace } from '../thread/served.js';
import type { GhostThread } from '../thread/thread.js';
import { styles } from './styles.js';

/**
 * A whole chat: thread, composer and empty state. It fills the box it is given, and passes on the events and CSS parts of what is inside.
 *
 * @slot header - Above the thread.
 * @slot history - At the start of the transcript, for a loading indicator.
 * @slot greeting - Replaces the greeting of an empty thread.
 * @slot tools - Controls at the start of the composer's bottom row.
 * @slot footer - Below the composer.
 * @fires ghost-send - The user sent a message. `preventDefault()` vetoes it, as it does each command below.
 * @fires ghost-stop - The user asked to stop.
 * @fires ghost-retry - The user asked for a reply again.
 * @fires ghost-edit - The user saved an edit.
 * @fires ghost-approval - The user approved or denied a tool call.
 * @fires ghost-answer - The user answered a question.
 * @fires ghost-reconnect - The user asked to reconnect.
 * @fires ghost-suggestion - The user picked a suggestion, which is then sent like any message.
 * @fires ghost-load-older - The reader is near the start of the transcript.
 * @fires ghost-error - A command, a renderer or the store failed.
 * @csspart greeting - The greeting of an empty thread.
 */
export class GhostChat extends PartsOwner implements AttachmentSettings {
  static override styles = [baseStyles, buttonStyles, styles];

  /** The store to use instead of the nearest provider's. */
  @property({ attribute: false }) store?: ChatRuntimeStore;
  @property() autoscroll: AutoscrollMode = 'follow';
  /** The heading of an empty thread. */
  @property() greeting?: string;
  @property() placeholder?: string;
  /** Prompts that an empty thread offers. As an attribute, a JSON array. */
  @property({ type: Array }) suggestions?: readonly Suggestion[];
  /** The file types that may be attached, as for `<input type="file">`. */
  @property() accept = attachmentDefaults.accept;
  @property({ type: Number, attribute: 'max-files' }) maxFiles = attachmentDefaults.maxFiles;
  /** In bytes. */
  @property({ type: Number, attribute: 'max-file-size' }) maxFileSize = attachmentDefaults.maxFileSize;
  /** Stores each file as it is attached. Without it, a file is ready at once. */
  @property({ attribute: false }) upload?: Upload;

  private readonly runtime = new ChatRuntimeController(
    this,
    ({ messages, controller }) => ({ empty: !messages.length && controller.status === 'ready' && !controller.loading }),
    { store: () => this.store },
  );
  private readonly provider = new ContextProvider(this, { context: chatRuntimeContext });

  /** The composer inside, for its `value` and `send()`. */
  get composer(): GhostComposer | null {
    return this.renderRoot?.querySelector('ghost-composer');
  }

  /** The thread inside, for `scrollToEnd()` and `scrollToMessage()`. */
  get thread(): GhostThread | null {
    return this.renderRoot?.querySelector('ghost-thread');
  }

  override focus(options?: FocusOptions): void {
    this.composer?.focus(options);
  }

  /** A framework sets an inline list anew for each token, and only an empty thread shows it. */
  override requestUpdate(...change: Parameters<ReactiveElement['requestUpdate']>): void {
    if (change[0] !== 'suggestions' || !this.hasUpdated || this.runtime.value?.empty !== false)
      super.requestUpdate(...change);
  }

  protected override get hasData(): boolean {
    return this.runtime.hasStore;
  }

  protected override update(changed: PropertyValues): void {
    const place = this.served && servedPlace(this.shadowRoot!);
    super.update(changed);
    if (place) this.thread!.opensAt = place;
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    const settled = await super.getUpdateComplete();
    await Promise.all([this.thread?.updateComplete, this.composer?.updateComplete]);
    return settled;
  }

  private handleSuggestion(event: GhostEvent<'ghost-suggestion'>): void {
    void this.composer?.send(event.detail.text);
    this.focus({ preventScroll: true });
  }

  override render() {
    const { store } = this.runtime;
    // Here, because a server calls no later hook.
    this.provider.setValue(store);
    const empty = this.runtime.value?.empty ?? true;
    const greeting = html`<div class="welcome column"><slot name="greeting"><h2 part="greeting" dir="auto">${this.greeting ?? this.t('greeting')}</h2></slot></div>`;
    const suggestions = html`<ghost-suggestions class="column" exportparts="suggestion" .suggestions=${this.suggestions} @ghost-suggestion=${this.handleSuggestion}></ghost-suggestions>`;
    const skip = button({ label: this.t('skipToComposer'), look: 'skip', onClick: () => this.focus() });
    return html`<div class="chat ${empty ? 'empty' : ''}">
      <slot name="header"></slot>
      ${empty ? greeting : skip}
      <ghost-thread exportparts=${threadParts} .store=${store} .autoscroll=${this.autoscroll} .renderers=${this.renderers} .markdownFeatures=${this.markdownFeatures} .allowImage=${this.allowImage}><slot name="history" slot="history"></slot></ghost-thread>
      <ghost-composer class="column" exportparts=${composerParts} .store=${store} .placeholder=${this.placeholder} .accept=${this.accept} .maxFiles=${this.maxFiles} .maxFileSize=${this.maxFileSize} .upload=${this.upload} .dropTarget=${this} needs-store><slot name="tools" slot="tools"></slot></ghost-composer>
      ${empty ? suggestions : nothing}
      <slot name="footer" class="column"></slot>
    </div>`;
  }
}
