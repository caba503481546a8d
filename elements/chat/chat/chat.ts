import { ContextProvider } from '@lit/context';
import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { ChatRuntimeSnapshot, ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { lazyParts } from '../../parts/lazy-parts.js';
import type { ArtifactCards } from '../../parts/message-parts/artifact.js';
import type { PartRenderers } from '../../parts/message-parts/renderer.js';
import type { ToolViews } from '../../parts/tool/tool-views.js';
import type { GhostEvent } from '../../shared/base/events.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import type { ImagePolicy } from '../../shared/base/url.js';
import { chatRuntimeContext } from '../../shared/controllers/context.js';
import { ChatRuntimeController } from '../../shared/controllers/runtime-controller.js';
import { SettingsController } from '../../shared/controllers/settings.js';
import { StoreController } from '../../shared/controllers/store-controller.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { PersistKey } from '../../shared/stored/persist-key.js';
import { button } from '../../shared/templates/button.js';
import { baseStyles, buttonStyles } from '../../shared/theme/base.js';
import type { ArtifactRules } from '../../workspace/panel/rules.js';
import type { Transcribe } from '../aids/context.js';
import { attachmentDefaults, type AttachmentSettings, type Upload } from '../attachments/settings.js';
import type { GhostComposer } from '../composer/composer.js';
import { composerParts } from '../composer/parts.js';
import type { Trigger } from '../mentions/triggers.js';
import type { WhileRunning } from '../queue/message.js';
import type { FollowUps, Suggestion } from '../suggestions/suggestions.js';
import { threadParts } from '../thread/parts.js';
import type { AutoscrollMode } from '../thread/scroller.js';
import { placeInServerMarkup } from '../thread/server-rows.js';
import type { GhostThread } from '../thread/thread.js';
import { styles } from './styles.js';

/** A thread is unstarted until the user's first message. Unlike an empty one, it may hold a welcome. */
function selectStage({ messages, controller: { status, loading } }: ChatRuntimeSnapshot) {
  const unstarted = status === 'ready' && !loading && !messages.some((message) => message?.actor === 'user');
  return { unstarted, empty: unstarted && !messages.length };
}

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
 * @fires ghost-take-back - The user undid a held decision or answer.
 * @fires ghost-send-again - The user repeats a decision or an answer of unknown outcome.
 * @fires ghost-version - The user stepped to another version of a message.
 * @fires ghost-reconnect - The user asked to reconnect.
 * @fires ghost-suggestion - The user picked a suggestion, which is then sent with the attached files.
 * @fires ghost-command - The user picked an item of `/`. `preventDefault()` vetoes writing its `text`.
 * @fires ghost-load-older - The reader is near the start of the transcript.
 * @fires ghost-feedback - With `feedback`: the user rated a reply, commented on it or took the rating back.
 * @fires ghost-link - The reader followed a link in a reply. Call `preventDefault()` to handle it yourself.
 * @fires ghost-error - A command, a renderer or the store failed.
 * @csspart greeting - The greeting of an empty thread.
 * @csspart artifact - The card that opens an artifact in the panel.
 * @csspart welcome - The welcome message.
 */
export class GhostChat extends GhostElement implements AttachmentSettings {
  static override styles = [baseStyles, buttonStyles, styles];

  /** The store to use instead of the nearest provider's. */
  @property({ attribute: false })
  get store(): ChatRuntimeStore | undefined {
    return this.ownStore;
  }

  set store(store: ChatRuntimeStore | undefined) {
    this.ownStore = store;
    // The composer learns of it at once, because a script may send a message before the chat's next update.
    if (this.hasUpdated) this.provider.setValue(this.source.store);
  }

  @property() autoscroll: AutoscrollMode = 'follow';
  /** The heading of an empty thread. */
  @property() greeting?: string;
  /** A first message, in Markdown, in place of the greeting. It is only shown: no backend receives it. */
  @property() welcome?: string;
  @property() placeholder?: string;
  /** Keeps drafts and half-filled forms in the browser, under this key. The default is the connection tag's. */
  @property() persist?: string;
  /** `off` keeps the draft from coming back after a reload. */
  @property({ reflect: true }) autocomplete?: string;

  /** `queue` holds a message that is sent during a run until that ends, and `off` ignores Enter. */
  @property({ attribute: 'while-running' }) whileRunning: WhileRunning = 'queue';
  /** Gives the suggestions to show under the last reply, unless the backend sent some. */
  @property({ attribute: false, hasChanged: (next, previous) => !next !== !previous }) followUps?: FollowUps;

  /** Prompts that are offered until the user's first message. As an attribute, a JSON array. */
  @property({ type: Array, noAccessor: true })
  get suggestions(): readonly Suggestion[] | undefined {
    return this.givenSuggestions;
  }

  set suggestions(suggestions: readonly Suggestion[] | undefined) {
    const previous = this.givenSuggestions;
    this.givenSuggestions = suggestions;
    // A framework sets an inline list anew for each token, and only a thread that has not begun shows it.
    if (!this.hasUpdated || this.isUnstarted) this.requestUpdate('suggestions', previous);
  }

  /** The file types that may be attached, as for `<input type="file">`. */
  @property() accept = attachmentDefaults.accept;
  @property({ type: Number, attribute: 'max-files' }) maxFiles = attachmentDefaults.maxFiles;
  /** In bytes. */
  @property({ type: Number, attribute: 'max-file-size' }) maxFileSize = attachmentDefaults.maxFileSize;
  /** Stores each file as it is attached: an address to post it to, or a function. Without it, a file is ready at once. */
  @property() upload?: Upload | string;
  /** Characters that open a menu, such as `@` for mentions and `/` for commands. As an attribute, a JSON array. */
  @property({ type: Array }) triggers?: readonly Trigger[];
  /** Offers dictation by the browser's recognizer, which may send the sound to the browser's maker. */
  @property({ type: Boolean }) dictation = false;
  /** Offers dictation by this function instead, which turns a recording into text. */
  @property({ attribute: false }) transcribe?: Transcribe;
  /** Your own views, by part type or as `tool:NAME` and `data:NAME`. They are drawn in the light DOM. */
  @property({ attribute: false }) renderers?: PartRenderers;
  /** The label, icon and view of each tool's calls, by tool name. */
  @property({ attribute: false }) toolViews?: ToolViews;
  /** Which parts open in a `<ghost-panel>`, by `tool:NAME`, `data:NAME`, `file` or `code:LANG`. As an attribute, a list of those. */
  @property() artifacts?: ArtifactRules | string;
  /** @internal Set by the chat's panel. */
  @property({ attribute: false }) artifactCards?: ArtifactCards;
  /** Any of `highlight`, `math` and `diagrams`. The default is `highlight math`, and an empty value turns all off. */
  @property({ attribute: 'markdown-features' }) markdownFeatures?: string;
  /** Lets the reader rate each reply, with an optional comment. */
  @property({ type: Boolean }) feedback = false;
  /** Returns `true` for a remote image that may load without a click. */
  @property({ attribute: false }) allowImage?: ImagePolicy;

  private ownStore?: ChatRuntimeStore;
  private givenSuggestions?: readonly Suggestion[];
  /** @internal */
  readonly source: StoreController = new StoreController(this, () => this.store);
  private readonly runtime = new ChatRuntimeController(this, selectStage, { store: () => this.source.store });
  private readonly provider = new ContextProvider(this, { context: chatRuntimeContext });
  /** @internal */
  readonly persistKey: PersistKey = new PersistKey(this);
  private readonly templates = new LazyController(this, lazyParts);

  constructor() {
    super();
    // The thread inside gets its settings and its view state from these two.
    new SettingsController(this);
    new ViewStateController(this, { key: () => this.persistKey.value });
  }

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

  private get isEmpty(): boolean {
    return !this.welcome && (this.runtime.value?.empty ?? true);
  }

  private get isUnstarted(): boolean {
    return this.runtime.value?.unstarted ?? true;
  }

  /** A server's markup shows every part, so it stays until their templates are here. */
  protected override get hasData(): boolean {
    return this.templates.isSettled() && !!this.source.store;
  }

  protected override willUpdate(): void {
    this.provider.setValue(this.source.store);
  }

  protected override update(changed: PropertyValues): void {
    const place = this.hasServerMarkup && placeInServerMarkup(this.shadowRoot!);
    super.update(changed);
    if (place) this.thread!.opensAt = place;
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    const settled = await super.getUpdateComplete();
    await Promise.all([this.thread?.updateComplete, this.composer?.updateComplete]);
    return settled;
  }

  /** Stands for `followUps`, because a framework sets an inline function anew for each token. */
  private readonly askFollowUps: FollowUps = (reply, context) => this.followUps?.(reply, context);

  private handleSuggestion(event: GhostEvent<'ghost-suggestion'>): void {
    void this.composer?.sendSuggestion(event.detail.text);
    this.focus({ preventScroll: true });
  }

  private renderGreeting() {
    return html`
      <div class="welcome column">
        <slot name="greeting">
          <h2 part="greeting" dir="auto">${this.greeting ?? this.t('greeting')}</h2>
        </slot>
      </div>
    `;
  }

  private renderWelcome() {
    return html`<ghost-markdown slot="history" part="welcome" .text=${this.welcome!}></ghost-markdown>`;
  }

  private renderSkipButton() {
    return button({ label: this.t('skipToComposer'), classes: 'skip', onClick: () => this.focus() });
  }

  private renderComposer() {
    return html`
      <ghost-composer
        class="column"
        exportparts=${composerParts}
        needs-store
        .whileRunning=${this.whileRunning}
        .placeholder=${this.placeholder}
        .accept=${this.accept}
        .maxFiles=${this.maxFiles}
        .maxFileSize=${this.maxFileSize}
        .upload=${this.upload}
        .triggers=${this.triggers}
        .dictation=${this.dictation}
        .transcribe=${this.transcribe}
        .dropTarget=${this}
      >
        <slot name="tools" slot="tools"></slot>
      </ghost-composer>
    `;
  }

  private renderSuggestions() {
    return html`
      <ghost-suggestions
        class="column"
        exportparts="suggestion"
        .suggestions=${this.suggestions}
        @ghost-suggestion=${this.handleSuggestion}
      ></ghost-suggestions>
    `;
  }

  override render(): unknown {
    const { isEmpty } = this;
    return html`
      <div class="chat ${isEmpty ? 'empty' : ''}">
        <slot name="header"></slot>
        ${isEmpty ? this.renderGreeting() : this.renderSkipButton()}
        <ghost-thread
          exportparts=${threadParts}
          .autoscroll=${this.autoscroll}
          .followUps=${this.followUps && this.askFollowUps}
        >
          <slot name="history" slot="history"></slot>
          ${this.welcome ? this.renderWelcome() : nothing}
        </ghost-thread>
        ${this.isUnstarted && !isEmpty && this.suggestions?.length ? this.renderSuggestions() : nothing}
        ${this.renderComposer()} ${isEmpty ? this.renderSuggestions() : nothing}
        <slot name="footer" class="column"></slot>
      </div>
    `;
  }
}
