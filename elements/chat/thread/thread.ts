import { ContextProvider } from '@lit/context';
import { html, isServer, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { ChatCapabilities } from '../../../runtime/model/capabilities.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { findMessage, partsOf } from '../../../runtime/transcript.js';
import { pickerFocusContext } from '../../controls/branch-picker/focus-context.js';
import { lazyParts } from '../../parts/lazy-parts.js';
import type { PartRenderers } from '../../parts/message-parts/renderer.js';
import type { ThreadRuns } from '../../parts/run/thread-runs.js';
import type { ToolViews } from '../../parts/tool/tool-views.js';
import { emit } from '../../shared/base/events.js';
import { commonStyles, GhostElement } from '../../shared/base/ghost-element.js';
import { isProjected } from '../../shared/base/projection.js';
import type { ImagePolicy } from '../../shared/base/url.js';
import { isSupported } from '../../shared/controllers/capabilities.js';
import { CommandController } from '../../shared/controllers/commands.js';
import { chatRuntimeContext } from '../../shared/controllers/context.js';
import { SettingsController } from '../../shared/controllers/settings.js';
import { StoreController } from '../../shared/controllers/store-controller.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { loadWhenIdle } from '../../shared/lazy/when-idle.js';
import { failureNotice } from '../../shared/templates/notice.js';
import { lazyControls } from '../lazy-controls.js';
import { prefetchThreadCode } from '../prefetch.js';
import type { FollowUps } from '../suggestions/suggestions.js';
import type { RunFailure } from './controls/run-failure.js';
import type { ThreadControls } from './controls/thread-controls.js';
import { DrawnStore } from './drawn-store.js';
import { FramePacer } from './frame-pacer.js';
import { RowElements } from './row-elements.js';
import { renderRunStatus, statusText } from './run-status.js';
import type { AutoscrollMode, ScrollPlace } from './scroller.js';
import { placeInServerMarkup, renderServerRows } from './server-rows.js';
import type { ThreadState } from './state.js';
import { styles } from './styles.js';
import { TurnListener } from './turn-listener.js';
import { Viewport } from './viewport.js';

const NO_MESSAGES: readonly ChatMessage[] = [];
const isCall = (part: ChatPart) => part?.type === 'tool';

/**
 * The transcript. It opens at its end, and draws in full only what is near the viewport.
 *
 * @slot history - At the start of the transcript, for a loading indicator.
 * @fires ghost-load-older - The reader is near the start. Prepend older messages if there are any.
 * @fires ghost-retry - The reader asked for a reply again. `preventDefault()` vetoes the command.
 * @fires ghost-reconnect - The reader asked to reconnect. `preventDefault()` vetoes the command.
 * @fires ghost-suggestion - The reader picked a follow-up, which the thread's composer sends.
 * @fires ghost-link - The reader followed a link in a reply. Call `preventDefault()` to handle it yourself.
 * @fires ghost-error - A command, a renderer or the store failed.
 * @csspart viewport - The box that scrolls.
 * @csspart transcript - The column of messages.
 * @csspart working - The sign that a reply is on its way.
 * @csspart status - The line that says who is typing, or that the chat is reconnecting or still waiting.
 * @csspart plan - The agent's to-do list, below the transcript while it has open items.
 * @csspart follow-ups - The suggestions under the last reply.
 * @csspart suggestion - Each of them.
 * @csspart jump - The button that leads to the end, or to a waiting request.
 */
export class GhostThread extends GhostElement {
  static override styles = [commonStyles, styles];

  /** The store to use instead of the nearest provider's. */
  @property({ attribute: false }) store?: ChatRuntimeStore;
  /** The messages to show instead of the store's. Inside a renderer, a thread with these takes nothing from the store around it. */
  @property({ attribute: false }) messages?: readonly ChatMessage[];
  /** Without a store: the actions to offer as events. */
  @property({ attribute: false }) capabilities?: Partial<ChatCapabilities>;
  /** `follow` keeps the end in view, and `anchor` moves each question to the top. The reader's scrolling always wins. */
  @property() autoscroll: AutoscrollMode = 'follow';
  /** Your own views, by part type or as `tool:NAME` and `data:NAME`. They are drawn in the light DOM. */
  @property({ attribute: false }) renderers?: PartRenderers;
  /** The label, icon and view of each tool's calls, by tool name. */
  @property({ attribute: false }) toolViews?: ToolViews;
  /** Any of `highlight`, `math` and `diagrams`. The default is `highlight math`, and an empty value turns all off. */
  @property({ attribute: 'markdown-features' }) markdownFeatures?: string;
  /** Returns `true` for a remote image that may load without a click. */
  @property({ attribute: false }) allowImage?: ImagePolicy;
  /** Gives the suggestions to show under the last reply, unless the backend sent some. */
  @property({ attribute: false }) followUps?: FollowUps;
  /** @internal Where the reader was in a server's markup. */
  opensAt?: ScrollPlace;

  private readonly source = new StoreController(this, () => this.store);
  private readonly pacer = new FramePacer();
  private readonly drawn = new DrawnStore(this, this.pacer, () => this.drawRows());
  private readonly provider = new ContextProvider(this, { context: chatRuntimeContext });
  private readonly commands = new CommandController(this, () => this.drawn.snapshot);
  private readonly viewState = new ViewStateController<ThreadState>(this, {
    key: () => this.threadId,
    readsChildren: true,
  });
  private readonly templates = new LazyController(this, lazyParts, ({ threadRunStyles }) => threadRunStyles);
  private readonly settings: SettingsController = new SettingsController(this);
  private readonly rowElements = new RowElements(this.localizer);
  private readonly controlsCode = new LazyController(this, lazyControls, ({ threadStyles }) => threadStyles);
  private threadId = '';
  private shown = NO_MESSAGES;
  /** Some message that was given to this element has had a tool call. */
  private hasCall = false;
  private viewport?: Viewport;
  private controls?: ThreadControls;
  private runs?: ThreadRuns;
  private runFailure?: RunFailure;

  constructor() {
    super();
    const isFocusParked = () => !!this.shadowRoot!.activeElement?.matches('.viewport');
    new ContextProvider(this, { context: pickerFocusContext, initialValue: { isFocusParked } });
    new TurnListener(this, (threadId) => threadId === this.threadId && this.handleTurn());
  }

  /** Goes to the end, and in `follow` mode follows it again. */
  scrollToEnd(): void {
    this.viewport?.goTo(undefined);
  }

  /** Brings a message to the top. Returns `false` if the thread has none with this ID. */
  scrollToMessage(id: string): boolean {
    const key = this.runs?.joiner.rowIdOf(id) ?? id;
    const found = !!this.viewport?.list.get(key);
    if (found) this.viewport!.goTo({ key, offset: 0 });
    return found;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.viewport?.connect();
    prefetchThreadCode();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.viewport?.disconnect();
  }

  private get currentMessages(): readonly ChatMessage[] {
    return Array.isArray(this.messages)
      ? (this.messages as readonly ChatMessage[])
      : (this.drawn.snapshot?.messages ?? NO_MESSAGES);
  }

  /** A thread with its own messages inside a renderer is content of one message, and no view of the conversation around it. */
  private get standsAlone(): boolean {
    return !!this.messages && !this.store && isProjected(this);
  }

  /** A server's markup shows every part, so it stays until their templates are here. */
  protected override get hasData(): boolean {
    const settled = [this.templates.isSettled(), this.controlsCode.isSettled()];
    return settled.every(Boolean) && !!(this.messages ?? this.source.store);
  }

  protected override async scheduleUpdate(): Promise<unknown> {
    const nextFrame = this.pacer.nextTurn();
    if (nextFrame) await nextFrame;
    this.pacer.markDrawn();
    return super.scheduleUpdate();
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    await this.drawn.pendingToken;
    return super.getUpdateComplete();
  }

  protected override willUpdate(): void {
    this.drawn.follow(this.standsAlone ? undefined : this.source.store);
    const threadId = this.drawn.snapshot?.identity.threadId ?? '';
    if (threadId !== this.threadId) this.leaveThread();
    this.threadId = threadId;
    this.provider.setValue(this.drawn.snapshot && this.drawn.store);
    this.hasCall ||= this.currentMessages.some(
      (message, index) => message !== this.shown[index] && partsOf(message).some(isCall),
    );
    if (this.hasCall && !this.runs) this.useRuns();
  }

  private useRuns(): void {
    const templates = this.templates.use();
    this.runs = templates && new templates.ThreadRuns(this, () => !!this.controls?.isScrolledAway);
    if (this.runs) this.shown = NO_MESSAGES;
  }

  /** The messages as they are drawn, with one for each run. */
  private rowsOf(messages: readonly ChatMessage[]): readonly ChatMessage[] {
    return this.runs?.joiner.join(messages) ?? messages;
  }

  protected override update(changed: PropertyValues): void {
    if (this.hasServerMarkup) this.opensAt = placeInServerMarkup(this.shadowRoot!);
    const hadFocus = !!this.shadowRoot!.activeElement;
    super.update(changed);
    this.viewport ??= this.createViewport();
    this.rowElements.relabel(this.viewport.list.rows);
    this.drawRows();
    this.opensAt = undefined;
    if (hadFocus && !this.shadowRoot!.activeElement) this.viewport.focus();
    this.prefetchIfReaderCanBeAsked();
  }

  /** Removes the rows of the thread on screen, and keeps its view state unless the reader did nothing in it. */
  private leaveThread(): void {
    if (!this.viewport) return;
    const { state } = this.viewState;
    const hadFocus = !!this.shadowRoot!.activeElement;
    const place = this.viewport.leave();
    if (hadFocus) this.viewport.focus();
    if (place || state.value.place) state.set({ place });
    if (state.isBlank) state.parent!.children.delete(this.threadId);
    this.shown = NO_MESSAGES;
    this.controls?.leaveThread();
  }

  private createViewport(): Viewport {
    const find = (selector: string) => this.renderRoot.querySelector<HTMLElement>(selector)!;
    const elements = {
      viewport: find('.viewport'),
      content: find('.content'),
      rows: find('.rows'),
      spacer: find('.spacer'),
    };
    const viewport = new Viewport(elements, this.shadowRoot!, this.rowElements, {
      settled: () => this.controls?.updateJump(),
      nearStart: ({ id }) => this.askForOlder(id),
    });
    if (this.isConnected) viewport.connect();
    return viewport;
  }

  /** Hands each row its message. It runs in every update, and by itself for a token. */
  private drawRows(): void {
    const messages = this.currentMessages;
    const hasChanged = messages !== this.shown;
    if (hasChanged) this.show(messages);
    const { snapshot } = this.drawn;
    if (!this.controls && (messages.length || snapshot?.controller.typing)) {
      const loaded = this.controlsCode.use();
      this.controls = loaded && new loaded.ThreadControls(this, this.viewport!, () => this.viewState.state);
    }
    this.controls?.observe(snapshot, hasChanged);
  }

  private show(messages: readonly ChatMessage[]): void {
    const viewport = this.viewport!;
    const versionSteps = this.controls?.versionSteps;
    const rows = this.rowsOf(messages);
    const version = versionSteps?.placeIn(rows);
    // The question of another version is no new turn, so it does not move to the top.
    const mode = version && this.autoscroll === 'anchor' ? 'off' : this.autoscroll;
    this.shown = messages;
    viewport.show(rows, mode, this.opensAt ?? this.viewState.state.value.place);
    if (version) versionSteps!.goTo(version);
    this.rowElements.markLast(viewport.list.rows.at(-1));
  }

  private prefetchIfReaderCanBeAsked(): void {
    const { toolApproval, clarification } = this.drawn.snapshot?.capabilities ?? {};
    if (isSupported(toolApproval) || isSupported(clarification)) loadWhenIdle(lazyParts);
  }

  private askForOlder(beforeId: string): void {
    // The event would reach the listeners of the chat around this thread, which would load that chat's history.
    if (!this.standsAlone)
      emit(this, 'ghost-load-older', { beforeId, threadId: this.drawn.snapshot?.identity.threadId });
  }

  private handleTurn(): void {
    this.controls?.startTurn();
    this.viewport?.revealTurn(this.autoscroll);
  }

  /** Until its controls have loaded, the notice of a failed run gives only the cause. */
  private renderRunFailure() {
    const { snapshot } = this.drawn;
    const error = snapshot?.controller.storageError;
    if (snapshot?.controller.status !== 'error') return failureNotice(error && { error });
    const cause = failureNotice({ error: snapshot.controller.error });
    return this.controlsCode.render(({ RunFailure }) => {
      this.runFailure ??= new RunFailure(this, this.commands, () => this.viewState.state);
      return this.runFailure.render(snapshot);
    }, cause);
  }

  private renderPlan() {
    const { runs, currentMessages, drawn, settings } = this;
    return (
      runs && this.templates.render(() => runs.renderPlan(currentMessages, drawn.snapshot, settings.value.toolViews))
    );
  }

  override render(): unknown {
    const { localizer, controls } = this;
    const { snapshot } = this.drawn;
    const status = statusText(snapshot, !!controls?.isStalled, localizer);
    return html`
      <div class="unseen" aria-live="polite"></div>
      <div class="frame">
        <div
          part="viewport"
          class="viewport ${isServer ? 'from-server' : ''}"
          role="region"
          aria-label=${this.t('transcript')}
          tabindex="0"
        >
          <div part="transcript" class="content">
            <slot name="history"></slot>
            <div class="rows"></div>
            ${isServer ? renderServerRows(this.rowsOf(this.currentMessages), localizer) : nothing}
            ${controls?.renderOrphanedFailures((id) => !!findMessage(this.currentMessages, id))}
            ${this.renderRunFailure()} ${renderRunStatus(snapshot, status, localizer)}
            ${controls?.renderFollowUps(this.messages ? undefined : snapshot)}
          </div>
          <div class="spacer"></div>
        </div>
        ${controls?.renderJump()}
      </div>
      ${this.renderPlan()}
    `;
  }
}
