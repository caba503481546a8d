import { ContextProvider } from '@lit/context';
import { html, isServer, nothing, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import { isBusy } from '../../../runtime/adapter/capabilities.js';
import { createEmitter } from '../../../runtime/emitter.js';
import { shallowEqual } from '../../../runtime/equal.js';
import type { ChatCapabilities } from '../../../runtime/model/capabilities.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatRuntimeSnapshot, ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { findMessage } from '../../../runtime/transcript.js';
import { button } from '../../shared/base/controls.js';
import { emit, type GhostEvent } from '../../shared/base/events.js';
import { MemoryBank } from '../../shared/base/memory.js';
import { notice, noticeStyles } from '../../shared/base/notice.js';
import { chatRuntimeContext } from '../../shared/controllers/context.js';
import { ChatRuntimeController } from '../../shared/controllers/runtime-controller.js';
import { markSafe } from '../../shared/controllers/safe-store.js';
import { PartsOwner } from '../../parts/message-parts/parts-owner.js';
import { baseStyles, buttonStyles } from '../../shared/theme/base.js';
import { ARROW_DOWN } from '../../shared/theme/icons.js';
import { Announcer } from './announcer.js';
import { RowViews, ThreadMemory } from './row-views.js';
import { RunStatus } from './run-status.js';
import type { AutoscrollMode, ScrollPlace } from './scroller.js';
import { renderServedRows, servedPlace } from './served.js';
import { styles } from './styles.js';
import { Transcript, type Offscreen } from './transcript.js';

const TURN_EVENTS = ['ghost-send', 'ghost-edit', 'ghost-retry'];
const NO_MESSAGES: readonly ChatMessage[] = [];

/**
 * The transcript. It opens at its end, and draws in full only what is near the viewport.
 *
 * @slot history - At the start of the transcript, for a loading indicator.
 * @fires ghost-load-older - The reader is near the start. Prepend older messages if there are any.
 * @fires ghost-retry - The reader asked for a reply again. `preventDefault()` vetoes the command.
 * @fires ghost-reconnect - The reader asked to reconnect. `preventDefault()` vetoes the command.
 * @fires ghost-error - A command, a renderer or the store failed.
 * @csspart viewport - The box that scrolls.
 * @csspart transcript - The column of messages.
 * @csspart working - The sign that a reply is on its way.
 * @csspart jump - The button that leads to the end, or to a waiting request.
 */
export class GhostThread extends PartsOwner {
  static override styles = [baseStyles, buttonStyles, noticeStyles, styles];

  /** The store to use instead of the nearest provider's. */
  @property({ attribute: false }) store?: ChatRuntimeStore;
  /** The messages to show instead of the store's. */
  @property({ attribute: false }) messages?: readonly ChatMessage[];
  /** Without a store: the actions to offer as events. */
  @property({ attribute: false }) capabilities?: Partial<ChatCapabilities>;
  /** `follow` keeps the end in view, and `anchor` moves each question to the top. The reader's scrolling always wins. */
  @property() autoscroll: AutoscrollMode = 'follow';
  /** @internal Where the reader was in a server's markup. */
  opensAt?: ScrollPlace;

  @state() private offscreen: Offscreen = { end: false };
  /** Rises when the failure that a thread remembers may have changed. */
  @state() private failures = 0;

  private readonly runtime = new ChatRuntimeController(this, (snapshot) => snapshot, { store: () => this.store });
  private readonly provider = new ContextProvider(this, { context: chatRuntimeContext });
  private readonly draws = createEmitter();
  private drawn?: ChatRuntimeSnapshot;
  /** What the elements inside read. It changes when the rows do, so a row never has the commands of another thread. */
  private readonly drawnStore = markSafe({
    getSnapshot: () => this.drawn!,
    getServerSnapshot: () => this.drawn!,
    subscribe: this.draws.subscribe,
  });

  private readonly runStatus = new RunStatus(this, this.localizer);
  private readonly threads = new MemoryBank(() => new ThreadMemory());
  private readonly rowViews = new RowViews(this.localizer, () => this.failures++);
  private threadId = '';
  private shown = NO_MESSAGES;
  private transcript?: Transcript;
  private announcer?: Announcer;
  private sendsFrom?: Node;
  /** The time of the frame that was last drawn. */
  private drawnAt?: unknown;

  /** Goes to the end, and in `follow` mode follows it again. */
  scrollToEnd(): void {
    this.transcript?.goTo(undefined);
  }

  /** Brings a message to the top. Returns `false` if the thread has none with this ID. */
  scrollToMessage(id: string): boolean {
    const found = !!this.transcript?.list.get(id);
    if (found) this.transcript!.goTo({ key: id, offset: 0 });
    return found;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (isServer) return;
    this.transcript?.connect();
    this.sendsFrom = this.getRootNode();
    for (const name of TURN_EVENTS) this.sendsFrom.addEventListener(name, this.handleSend);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.transcript?.disconnect();
    for (const name of TURN_EVENTS) this.sendsFrom?.removeEventListener(name, this.handleSend);
  }

  private readonly handleSend = (event: Event): void => {
    if (((event as GhostEvent<'ghost-send'>).detail?.threadId ?? '') !== this.threadId) return;
    // A listener further up may yet veto it.
    queueMicrotask(() => {
      if (event.defaultPrevented) return;
      this.threads.for(this.threadId).failure = undefined;
      this.failures++;
      this.transcript?.noteSend(this.autoscroll);
    });
  };

  /** Draws at once, but at most once a frame. */
  protected override scheduleUpdate(): void | Promise<unknown> {
    const draw = () => {
      this.drawnAt = document.timeline?.currentTime;
      return super.scheduleUpdate();
    };
    return this.drawnAt === document.timeline?.currentTime ? new Promise(requestAnimationFrame).then(draw) : draw();
  }

  private get currentMessages(): readonly ChatMessage[] {
    return Array.isArray(this.messages)
      ? (this.messages as readonly ChatMessage[])
      : (this.runtime.value?.messages ?? NO_MESSAGES);
  }

  protected override get hasData(): boolean {
    return !!this.messages || this.runtime.hasStore;
  }

  protected override shouldUpdate(changed?: PropertyValues): boolean {
    return super.shouldUpdate() && (!!changed?.size || !this.drawToken());
  }

  /** A token changes the last row and nothing around it. Returns `false` if more than that has changed. */
  private drawToken(): boolean {
    this.runtime.hostUpdate();
    const next = this.runtime.value;
    const isToken =
      next?.controller.status === 'streaming' &&
      !this.messages &&
      this.rowViews.isLabelled &&
      shallowEqual({ ...this.drawn, messages: next.messages }, next) &&
      this.transcript!.showToken(next.messages, this.autoscroll);
    if (isToken) {
      this.shown = (this.drawn = next).messages;
      this.draws.emit();
    }
    return isToken;
  }

  protected override update(changed: PropertyValues): void {
    if (this.served) this.opensAt = servedPlace(this.shadowRoot!);
    if ((this.runtime.value?.identity.threadId ?? '') !== this.threadId) this.offscreen = { end: false };
    const hadFocus = !!this.shadowRoot!.activeElement;
    super.update(changed);
    this.drawRows(this.transcript ?? this.createTranscript(), this.runtime.value);
    this.opensAt = undefined;
    if (hadFocus && !this.shadowRoot!.activeElement) this.holdFocus();
    this.draws.emit();
  }

  private createTranscript(): Transcript {
    const find = (selector: string) => this.renderRoot.querySelector<HTMLElement>(selector)!;
    const elements = { viewport: find('.viewport'), content: find('.content'), floor: find('.floor') };
    this.announcer = new Announcer(find('[aria-live]'), this.localizer);
    this.transcript = new Transcript(
      elements,
      this.shadowRoot!,
      this.rowViews,
      {
        offscreenChanged: (offscreen) => shallowEqual(offscreen, this.offscreen) || (this.offscreen = offscreen),
        nearStart: ({ id }) =>
          emit(this, 'ghost-load-older', { beforeId: id, threadId: this.runtime.value?.identity.threadId }),
      },
      find('.rows'),
    );
    if (this.isConnected) this.transcript.connect();
    return this.transcript;
  }

  private drawRows(transcript: Transcript, snapshot: ChatRuntimeSnapshot | undefined): void {
    const threadId = snapshot?.identity.threadId ?? '';
    if (threadId !== this.threadId) {
      const left = Object.assign(this.threads.for(this.threadId), { place: transcript.leave() });
      if (left.isBlank) this.threads.delete(this.threadId);
      this.threadId = threadId;
      this.shown = NO_MESSAGES;
      this.announcer!.reset();
    }
    const { list } = transcript;
    const { renderers, markdownFeatures, allowImage, capabilities } = this;
    this.rowViews.memory = this.threads.for(threadId);
    this.rowViews.apply({ renderers, markdownFeatures, allowImage, capabilities }, list.rows);

    const messages = this.currentMessages;
    if (messages !== this.shown) {
      transcript.show((this.shown = messages), this.autoscroll, this.opensAt ?? this.threads.for(threadId).place);
      this.rowViews.markLast(list.rows.at(-1));
    }
    const last = list.rows.at(-1)?.message;
    const replying = (!!snapshot && isBusy(snapshot.controller.status)) || last?.status === 'streaming';
    this.announcer!.observe({ replying, last, requests: [...list.live].flatMap((row) => row.requests ?? []) });
  }

  /** Keeps focus in the transcript when the control that had it goes. */
  private holdFocus(): void {
    this.renderRoot.querySelector<HTMLElement>('.viewport')!.focus({ preventScroll: true });
  }

  private renderLostFailure() {
    const failure = this.threads.get(this.runtime.value?.identity.threadId ?? '')?.failure;
    return failure && !findMessage(this.currentMessages, failure.id)
      ? notice({ text: failure.text, alert: true })
      : nothing;
  }

  private renderJump() {
    const { end, request } = this.offscreen;
    const common = { look: 'jump', part: 'jump' };
    const go = (move: () => void) => () => {
      this.holdFocus();
      move();
    };
    if (request?.requests) {
      const label = this.t(request.requests[0]!.type === 'tool' ? 'approvalWaiting' : 'answerWaiting');
      return button({
        ...common,
        look: 'jump primary',
        label,
        onClick: go(() => this.transcript!.goToRequest(request)),
      });
    }
    return end
      ? button({ ...common, label: this.t('jumpToLatest'), icon: ARROW_DOWN, onClick: go(() => this.scrollToEnd()) })
      : nothing;
  }

  override render() {
    // Here, because a server calls no later hook.
    this.drawn = this.runtime.value ?? this.drawn;
    this.provider.setValue(this.runtime.value && this.drawnStore);
    return html`<div class="unseen" aria-live="polite"></div><div part="viewport" class="viewport ${isServer ? 'served' : ''}" role="region" aria-label=${this.t('transcript')} tabindex="0"><div part="transcript" class="content"><slot name="history"></slot><div class="rows"></div>${isServer ? renderServedRows(this.currentMessages, this, this.localizer) : nothing}${this.renderLostFailure()}${this.runStatus.render(this.runtime.value)}</div><div class="floor"></div></div>${this.renderJump()}`;
  }
}
