import { html, nothing, type ReactiveElement } from 'lit';
import { property } from 'lit/decorators.js';
import type { ChatCapabilities } from '../../../runtime/model/capabilities.js';
import type { ChatActor, ChatMessage } from '../../../runtime/model/message.js';
import { latestMessage } from '../../../runtime/transcript.js';
import { button } from '../../shared/base/controls.js';
import { emit } from '../../shared/base/events.js';
import { drawsFrom, redraw, type MemoryBank, type ViewMemory } from '../../shared/base/memory.js';
import { notice, noticeStyles } from '../../shared/base/notice.js';
import { isSupported, reportFailure, whyUnavailable } from '../../shared/controllers/intent.js';
import { ChatRuntimeController, selectCommands } from '../../shared/controllers/runtime-controller.js';
import type { GhostMessageParts } from '../../parts/message-parts/message-parts.js';
import { messagePartsParts } from '../../parts/message-parts/parts.js';
import { PartsOwner } from '../../parts/message-parts/parts-owner.js';
import { textAfterToken } from '../../parts/message-parts/token.js';
import { baseStyles, buttonStyles } from '../../shared/theme/base.js';
import { EDIT, RETRY } from '../../shared/theme/icons.js';
import { renderAuthor, renderNotes } from './meta.js';
import { styles } from './styles.js';
import { actorLabel, textOf } from './text.js';
import type { MessageView } from './view.js';

interface MessageMemory extends ViewMemory {
  /** The text in the editor, while that is open. */
  draft?: string;
  failure?: string;
}

/**
 * One message, with the actions that the runtime allows.
 *
 * @slot - Content after the parts, or the whole body when there is no `message`.
 * @slot actions - More buttons.
 * @fires ghost-retry - The reader asked for this reply again. `preventDefault()` vetoes the command.
 * @fires ghost-edit - The reader saved an edit. `preventDefault()` vetoes the command.
 * @fires ghost-error - A command failed.
 * @csspart message - The message. It is also `user-message`, `assistant-message` or `system-message`.
 * @csspart author - The author's name and picture.
 * @csspart actions - The row of buttons.
 * @csspart action - Edit and Retry.
 * @csspart notes - Status, time and delivery.
 * @csspart editor - The box that replaces a message while it is edited.
 */
export class GhostMessage extends PartsOwner<MessageView> {
  static override styles = [baseStyles, buttonStyles, noticeStyles, styles];

  @property({ attribute: false }) message?: ChatMessage;
  /** Who wrote slotted content, when there is no `message`. */
  @property() actor: ChatActor = 'assistant';
  /** Without a store: the actions to offer as events. */
  @property({ attribute: false }) capabilities?: Partial<ChatCapabilities>;
  /** This is the last message of its thread. With a store that is known without it. */
  @property({ type: Boolean }) latest = false;
  /** @internal */
  @property({ attribute: false }) memories?: MemoryBank;
  /** @internal Gets a failure too, in case the command that failed has removed this message. */
  onFailure?: (text: string) => void;

  /** @internal */
  readonly runtime = new ChatRuntimeController(this, (snapshot) => ({
    ...selectCommands(snapshot),
    latest: latestMessage(snapshot.messages)?.id === this.message?.id,
  }));
  private readonly readText = () => textOf(this.message);

  /** @internal */
  body?: GhostMessageParts | null;

  override requestUpdate(...change: Parameters<ReactiveElement['requestUpdate']>): void {
    const { body } = this;
    if (change[0] === 'message' && body?.streaming && textAfterToken(change[1], this.message))
      body.message = this.message;
    else super.requestUpdate(...change);
  }

  protected override updated(): void {
    this.body = this.renderRoot.querySelector('ghost-message-parts');
  }

  protected override get hasData(): boolean {
    return !!this.message || !this.shadowRoot!.querySelector('ghost-message-parts');
  }

  /** @internal */
  get memory(): MessageMemory {
    return this.bankFor(this.memories, this.message).for('message');
  }

  /** @internal */
  get allowed(): Partial<ChatCapabilities> {
    return this.capabilities ?? this.runtime.value?.capabilities ?? {};
  }

  /** @internal */
  remember(memory: MessageMemory, change: MessageMemory): void {
    Object.assign(memory, change);
    redraw(memory);
  }

  /** @internal Shows why a command failed, with the text of an edit to give back. */
  fail(memory: MessageMemory, error: unknown, text?: string): void {
    const failure = this.t('commandFailed', { cause: reportFailure(this, this.localizer, error) });
    this.remember(memory, { failure, draft: memory.draft ?? text });
    this.onFailure?.(text ? `${failure}\n\n${text}` : failure);
  }

  private async retry(): Promise<void> {
    const { memory } = this;
    const runtime = this.runtime.value;
    const request = { messageId: this.message!.id };
    if (!emit(this, 'ghost-retry', { ...request, threadId: runtime?.identity.threadId })) return;
    this.remember(memory, { failure: undefined });
    await runtime?.controller.retry(request).catch((error) => this.fail(memory, error));
  }

  protected override async importView() {
    return (await import('./view.js')).MessageView;
  }

  private async openEditor(): Promise<void> {
    await this.loadView();
    if (this.view) this.view.openEditor();
    else this.remember(this.memory, { failure: this.t('loadFailed') });
  }

  private renderCommand(actor: ChatActor, latest: boolean) {
    const { edit, retry } = this.allowed;
    const common = { look: 'quiet', part: 'action' };
    if (actor === 'user' && isSupported(edit)) {
      return button({
        ...common,
        label: this.t('edit'),
        icon: EDIT,
        off: whyUnavailable(edit, this.localizer),
        onClick: () => void this.openEditor(),
      });
    }
    // In a thread, the notice of a failed run stands right below and has this button.
    if (this.latest && this.runtime.value?.controller.status === 'error') return nothing;
    if (actor === 'assistant' && retry?.support === 'supported' && (latest || retry.target === 'message')) {
      return button({
        ...common,
        label: this.t('retry'),
        icon: RETRY,
        off: whyUnavailable(retry, this.localizer),
        onClick: () => void this.retry(),
      });
    }
    return nothing;
  }

  private renderFooter(message: ChatMessage, latest: boolean, streaming: boolean) {
    const { actor, parts } = message;
    const hasText = parts.some((part) => part?.type === 'text' && part.text);
    // A step of a longer turn, such as a lone tool call, needs neither buttons nor a time.
    const isStep = actor === 'assistant' && !hasText && (!latest || streaming);
    const notes = renderNotes(isStep ? { ...message, createdAt: undefined } : message, this.localizer);
    if (!notes && (isStep || actor === 'system')) return nothing;
    // The buttons have their room from the start, so that the end of the reply shifts nothing.
    if (streaming) return html`<div class="footer">${notes}</div>`;
    const custom = this.renderers?.actions ? this.renderView((view) => view.renderActions(message)) : nothing;
    const copy = hasText
      ? html`<ghost-copy-button exportparts="copy-button" .text=${this.readText}></ghost-copy-button>`
      : nothing;
    const command = this.renderCommand(actor, latest);
    return html`<div class="footer"><div part="actions" class="actions ${latest && actor === 'assistant' ? 'shown' : ''}">${copy}${command}${custom}<slot name="actions"></slot></div>${notes}</div>`;
  }

  private renderMessage(message: ChatMessage) {
    if (!Array.isArray(message.parts))
      return notice({ text: this.t('unreadable', { cause: 'A message has no parts array.' }) });
    const { draft, failure } = this.memory;
    drawsFrom(this.memory, this);
    const runtime = this.runtime.value;
    const latest = this.latest || !!runtime?.latest;
    const streaming = message.status
      ? message.status === 'streaming'
      : latest && message.actor === 'assistant' && runtime?.controller.status === 'streaming';
    const body =
      draft === undefined
        ? html`<ghost-message-parts exportparts=${messagePartsParts} .message=${message} .streaming=${streaming} .memories=${this.bankFor(this.memories, message)} .renderers=${this.renderers} .markdownFeatures=${this.markdownFeatures} .allowImage=${this.allowImage}></ghost-message-parts><slot></slot>${this.renderFooter(message, latest, streaming)}`
        : this.renderView((view) => view.renderEditor(draft));
    return html`${renderAuthor(message)}${body}${failure ? notice({ text: failure, alert: true }) : nothing}`;
  }

  override render() {
    const { message } = this;
    const given = message?.actor ?? this.actor;
    const actor = given === 'user' || given === 'system' ? given : 'assistant';
    const body = message
      ? this.renderMessage(message)
      : html`<div part=${actor === 'user' ? 'bubble' : nothing} class=${actor === 'user' ? 'bubble slotted' : nothing}><slot></slot></div><slot name="actions"></slot>`;
    return html`<article part="message ${actor}-message" class=${actor} aria-label=${message?.author?.name || this.t(actorLabel(actor))}>${body}</article>`;
  }
}
