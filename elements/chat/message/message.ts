import { ContextProvider } from '@lit/context';
import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ChatCapabilities } from '../../../runtime/model/capabilities.js';
import type { ChatActor, ChatMessage } from '../../../runtime/model/message.js';
import { latestMessage } from '../../../runtime/transcript.js';
import { lazyRich } from '../../markdown/lazy-rich.js';
import { lazyParts } from '../../parts/lazy-parts.js';
import { slottedActorContext } from '../../parts/message-parts/actor-context.js';
import type { CustomViews } from '../../parts/message-parts/custom-views.js';
import type { GhostMessageParts } from '../../parts/message-parts/message-parts.js';
import { messagePartsParts } from '../../parts/message-parts/parts.js';
import type { MessageContext, PartRenderers } from '../../parts/message-parts/renderer.js';
import { messagesIn, type JoinedMessage } from '../../parts/run/joined.js';
import type { ToolViews } from '../../parts/tool/tool-views.js';
import { commonStyles, GhostElement } from '../../shared/base/ghost-element.js';
import type { ImagePolicy } from '../../shared/base/url.js';
import { isSupported } from '../../shared/controllers/capabilities.js';
import { CommandController } from '../../shared/controllers/commands.js';
import { ChatRuntimeController, readSnapshot, selectCommands } from '../../shared/controllers/runtime-controller.js';
import { SettingsController } from '../../shared/controllers/settings.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { StreamedMessage } from '../../shared/streaming/streamed-message.js';
import { failureNotice, notice } from '../../shared/templates/notice.js';
import { lazyControls } from '../lazy-controls.js';
import type { TurnController } from './controls/turn-controller.js';
import { renderAuthor, renderNotes, speakerOf } from './meta.js';
import type { MessageState } from './state.js';
import { styles } from './styles.js';
import { readableText } from './text.js';

/** The name of the parts' view state within the message's own. */
const PARTS_STATE_KEY = 'parts';

/**
 * One message, with the actions that the runtime allows.
 *
 * @slot - Content after the parts, or the whole body when there is no `message`.
 * @slot actions - More buttons.
 * @fires ghost-retry - The reader asked for this reply again. `preventDefault()` vetoes the command.
 * @fires ghost-edit - The reader saved an edit. `preventDefault()` vetoes the command.
 * @fires ghost-link - The reader followed a link in a reply. Call `preventDefault()` to handle it yourself.
 * @fires ghost-version - The reader stepped to another version. `preventDefault()` vetoes the command.
 * @fires ghost-error - A command failed.
 * @csspart message - The message. It is also `user-message`, `assistant-message` or `system-message`.
 * @csspart author - The author's name and picture.
 * @csspart actions - The row of buttons.
 * @csspart action - Edit and Retry.
 * @csspart notes - How the reply ended, the time and the delivery.
 * @csspart versions - The arrows between the message's versions.
 * @csspart confirm - The question before a retry or an edit that cannot be undone.
 * @csspart editor - The box that replaces a message while it is edited.
 */
export class GhostMessage extends GhostElement {
  static override styles = [commonStyles, styles];

  @property({ attribute: false, noAccessor: true })
  get message(): ChatMessage | undefined {
    return this.streamed.get();
  }

  set message(message: ChatMessage | undefined) {
    this.streamed.set(message);
  }

  /** Who wrote slotted content, when there is no `message`. */
  @property() actor: ChatActor = 'assistant';
  /** Without a store: the actions to offer as events. */
  @property({ attribute: false }) capabilities?: Partial<ChatCapabilities>;
  /** This is the last message of its thread. With a store that is known without it. */
  @property({ type: Boolean }) latest = false;
  /** Your own views, by part type or as `tool:NAME` and `data:NAME`. They are drawn in the light DOM. */
  @property({ attribute: false }) renderers?: PartRenderers;
  /** The label, icon and view of each tool's calls, by tool name. */
  @property({ attribute: false }) toolViews?: ToolViews;
  /** Any of `highlight`, `math` and `diagrams`. The default is `highlight math`, and an empty value turns all off. */
  @property({ attribute: 'markdown-features' }) markdownFeatures?: string;
  /** Returns `true` for a remote image that may load without a click. */
  @property({ attribute: false }) allowImage?: ImagePolicy;

  /** @internal */
  get partsElement(): GhostMessageParts | null | undefined {
    return this.renderRoot?.querySelector('ghost-message-parts');
  }

  /** A finished message shows the page's own actions, which are given the whole message and so must see each change. */
  private readonly streamed: StreamedMessage = new StreamedMessage(this, () => !this.isStreaming);
  private readonly runtime = new ChatRuntimeController(this, (snapshot) => ({
    ...selectCommands(snapshot),
    latest: latestMessage(snapshot.messages)?.id === ((this.message as JoinedMessage)?.lastId ?? this.message?.id),
    // Older history can put a question before this reply, which can then be retried.
    firstId: snapshot.messages[0]?.id,
  }));
  private readonly commands = new CommandController(this, () => this.runtime.value);
  private readonly settings: SettingsController = new SettingsController(this);
  private readonly viewState: ViewStateController<MessageState> = new ViewStateController(this, {
    key: () => this.stateKey ?? this.message?.id,
  });
  private readonly templates = new LazyController(this, lazyParts);
  private readonly controls = new LazyController(this, lazyControls, ({ editorStyles }) => editorStyles);
  private turn?: TurnController;
  private customActions?: CustomViews<MessageContext>;
  private slottedActor?: ContextProvider<typeof slottedActorContext>;
  private readonly readText = () => readableText(this.message);
  /** A message that shows sources has loaded the code that lists them. */
  private readonly copyText = () => lazyParts.value?.textWithSources(this.message, this.localizer) ?? this.readText();
  private readonly copyHtml = () =>
    this.message?.actor === 'user'
      ? undefined
      : lazyRich.value?.markdownAsHtml(this.copyText(), this.localizer, this.settings.value.markdownFeatures);

  /** A server's markup shows every part and control, so it stays until their code is here. */
  protected override get hasData(): boolean {
    const hasControls = !this.needsControls || this.controls.isSettled();
    return this.templates.isSettled() && hasControls && (!!this.message || !this.partsElement);
  }

  private get offered(): Partial<ChatCapabilities> {
    return this.settings.value.capabilities ?? this.runtime.value?.capabilities ?? {};
  }

  private get needsControls(): boolean {
    const { edit, retry, versions } = this.offered;
    return !!this.message && (!!this.settings.value.feedback || [edit, retry, versions].some(isSupported));
  }

  private get isLatest(): boolean {
    return this.latest || !!this.runtime.value?.latest;
  }

  private get isStreaming(): boolean {
    const { status, actor } = this.message ?? {};
    if (status) return status === 'streaming';
    return this.isLatest && actor === 'assistant' && this.runtime.value?.controller.status === 'streaming';
  }

  protected override willUpdate(): void {
    if (!this.message) this.slottedActor ??= new ContextProvider(this, { context: slottedActorContext });
    this.slottedActor?.setValue(this.message ? undefined : this.actor);
  }

  private createTurnController(): TurnController | undefined {
    const controls = this.controls.use();
    const drawn = () => ({
      message: this.message!,
      state: this.viewState.state,
      offered: this.offered,
      snapshot: readSnapshot(this.runtime.store),
      isLatest: this.isLatest,
      takesFeedback: this.settings.value.feedback,
      isAboveFailure: this.latest && this.runtime.value?.controller.status === 'error',
    });
    return controls && new controls.TurnController(this, this.commands, drawn);
  }

  private renderCustomActions(message: ChatMessage) {
    const renderer = this.settings.value.renderers?.actions;
    if (!renderer) return nothing;
    return this.templates.render(({ CustomViews, lastMessageIn }) => {
      this.customActions ??= new CustomViews<MessageContext>(this);
      const outcome = this.customActions.draw('actions', [renderer], {
        message: lastMessageIn(message),
        parts: message.parts,
      });
      return outcome && 'slot' in outcome ? html`<slot name=${outcome.slot}></slot>` : nothing;
    });
  }

  private renderActions(message: ChatMessage, hasText: boolean) {
    return html`
      <div part="actions" class="actions ${this.isLatest && message.actor === 'assistant' ? 'shown' : ''}">
        ${hasText ? html`<ghost-copy-button exportparts="copy-button" .text=${this.copyText} .html=${this.copyHtml}></ghost-copy-button>` : nothing}
        ${this.turn?.renderButtons()} ${this.renderCustomActions(message)}
        <slot name="actions"></slot>
      </div>
    `;
  }

  private renderFooter(message: ChatMessage) {
    const { actor } = message;
    const hasText = messagesIn(message).some(({ parts }) => parts.some((part) => part?.type === 'text' && part.text));
    // A step of a longer turn, such as a lone tool call, needs neither buttons nor a time.
    const isStep = actor === 'assistant' && !hasText && (!this.isLatest || this.isStreaming);
    const notes = renderNotes(isStep ? { ...message, createdAt: undefined } : message, this.localizer);
    const hasVersions = !!message.versions && isSupported(this.offered.versions);
    const versions = hasVersions ? this.controls.render(() => this.turn?.renderVersions()) : nothing;
    if (!notes && !hasVersions && (isStep || actor === 'system')) return nothing;
    // The footer keeps room for the buttons while the reply streams, so that its end shifts nothing.
    const actions = this.isStreaming ? nothing : this.renderActions(message, hasText);
    return html`
      <div class="footer">${versions}${actions}${notes}</div>
      ${this.turn?.renderBelow()}
    `;
  }

  private renderParts(message: ChatMessage) {
    return html`
      <ghost-message-parts
        exportparts=${messagePartsParts}
        .stateKey=${PARTS_STATE_KEY}
        .message=${this.streamed.watch(() => this.message)}
        .streaming=${this.isStreaming}
      ></ghost-message-parts>
      <slot></slot>
      ${this.renderFooter(message)}
    `;
  }

  private renderMessage(message: ChatMessage) {
    if (!Array.isArray(message.parts))
      return notice({ text: this.t('unreadable', { cause: 'A message has no parts array.' }) });
    if (this.needsControls) this.turn ??= this.createTurnController();
    const body = this.turn?.renderEditor() ?? this.renderParts(message);
    const author = renderAuthor(message, this.settings.value.allowImage);
    return html`${author}${body}${failureNotice(this.viewState.state.value.failure)}`;
  }

  private renderSlotted(isUser: boolean) {
    return html`
      <div part=${isUser ? 'bubble' : nothing} class=${isUser ? 'bubble slotted' : nothing}>
        <slot></slot>
      </div>
      <slot name="actions"></slot>
    `;
  }

  override render(): unknown {
    const { message } = this;
    const given = message?.actor ?? this.actor;
    const actor = given === 'user' || given === 'system' ? given : 'assistant';
    return html`
      <article
        part="message ${actor}-message"
        class=${actor}
        aria-label=${speakerOf({ actor, author: message?.author }, this.localizer)}
      >
        ${message ? this.renderMessage(message) : this.renderSlotted(actor === 'user')}
      </article>
    `;
  }
}
