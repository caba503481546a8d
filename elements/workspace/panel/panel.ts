import { html, isServer, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { waitingRequestsIn } from '../../../runtime/last-turn.js';
import { GhostChat } from '../../chat/chat/chat.js';
import type { PartRenderers } from '../../parts/message-parts/renderer.js';
import { emit } from '../../shared/base/events.js';
import { commonStyles, GhostElement } from '../../shared/base/ghost-element.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazy } from '../../shared/lazy/lazy.js';
import type { StoredValues } from '../../shared/stored/stored-values.js';
import { button } from '../../shared/templates/button.js';
import { notice } from '../../shared/templates/notice.js';
import { SHIELD } from '../../shared/theme/part-icons.js';
import { ChatLink } from './chat-link.js';
import { findChat } from './find-chat.js';
import { renderHeader } from './header.js';
import type { Version } from './list/artifact-list.js';
import { Placement } from './placement.js';
import { resolve, select, type Selection } from './selection.js';
import { styles } from './styles.js';
import type { ViewMode } from './view/view.js';

declare module '../../shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-panel-toggle': { readonly open: boolean };
  }
}

const lazyValues = lazy(() => import('../../shared/stored/stored-values.js'), 'StoredValues');

/** The panel that serves each chat. */
const panels = new WeakMap<GhostChat, GhostPanel>();

/**
 * Shows an artifact of a chat beside it, or over it where there is no room. `<ghost-app>` has one already.
 * In your own layout, put it next to the chat in a row. It takes no space while it is closed.
 *
 * @fires ghost-panel-toggle - The panel has opened or closed.
 * @fires ghost-link - The reader followed a link in a document. Call `preventDefault()` to handle it yourself.
 * @fires ghost-error - A renderer threw, or code could not be loaded.
 * @csspart artifact-panel - The box.
 * @csspart artifact-header - The bar with the title.
 * @csspart artifact-toolbar - The bar with the views and the versions.
 * @csspart resizer - The handle that resizes the panel.
 * @csspart run-html - The button that runs generated HTML, and stops it.
 * @cssprop --ghost-panel-width - The width until the reader changes it. The default is 50%.
 */
export class GhostPanel extends GhostElement {
  static override styles = [commonStyles, styles];

  /** The ID of the chat. The default is the nearest one. */
  @property() for?: string;
  /** Your own views, as `artifact:KIND`. They are drawn in the light DOM. The default is the chat's. */
  @property({ attribute: false }) renderers?: PartRenderers;

  /** @internal An app has fetched this panel for an artifact that a run was writing. */
  isForLiveArtifact = false;

  private link?: ChatLink;
  /** What is open in each thread, by its ID. `null` says that the reader closed it, so a reload does not copy another tab's. */
  private readonly selections = new Map<string, Selection | null | undefined>();
  private shown?: Version;
  private mode: ViewMode = 'view';
  /** The thread in which the reader has asked for the panel. Nothing else lets it cover the chat. */
  private askedInThread?: string;
  private opener?: HTMLElement;
  private hadFocus = false;
  private wasBeside = false;
  private readonly placement: Placement = new Placement(this, () => this.link?.chat.thread);
  private readonly panelInternals = isServer ? undefined : this.attachInternals();
  private readonly storage = new LazyController(this, lazyValues);
  private stored?: StoredValues;

  /** Opens the latest version of the artifact with this ID, or else the thread's last artifact. Returns whether there is one. */
  show(id?: string): boolean {
    const version = this.link?.list.versions.findLast((each) => id === undefined || each.id === id);
    if (version) this.openVersion(version);
    return !!version;
  }

  close(): void {
    this.selections.set(this.threadId, null);
    this.askedInThread = undefined;
    this.requestUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.askedInThread = undefined;
    this.renderRoot.querySelector('dialog')?.close();
    this.unlink();
  }

  private get threadId(): string {
    return this.link?.snapshot?.identity.threadId ?? '';
  }

  /** `:focus-within` neither leaves a modal dialog nor enters a frame, and `activeElement` misses a custom view. */
  private get hasFocus(): boolean {
    return !!(this.shadowRoot!.activeElement ?? this.renderRoot.querySelector('dialog:focus-within'));
  }

  private unlink(): void {
    const chat = this.link?.chat;
    this.link?.dispose();
    this.link = undefined;
    if (chat) panels.delete(chat);
  }

  private linkToChat(): void {
    const chat = findChat(this, this.for);
    if (chat === this.link?.chat) return;
    this.unlink();
    if (chat?.matches(':not(:defined)'))
      void customElements.whenDefined(chat.localName).then(() => this.requestUpdate());
    // An app's own panel gives way to the page's.
    if (!(chat instanceof GhostChat) || (chat === this.drawnBy && panels.has(chat))) return;
    const other = panels.get(chat);
    other?.unlink();
    panels.set(chat, this);
    other?.requestUpdate();
    this.link = new ChatLink(chat, {
      isForLiveArtifact: this.isForLiveArtifact,
      onChange: () => this.requestUpdate(),
      onArrival: (version) => this.handleArrival(version),
      isShown: ({ key }) => key === this.shown?.key,
      open: (version, opener) => void this.handleCardClick(version, opener),
    });
  }

  /** What a run writes opens by itself only where there is room, and never in place of what the reader is using. */
  private handleArrival({ key, id }: Version): void {
    const { shown, threadId, selections } = this;
    if (shown && selections.get(threadId)?.isPinned) return;
    if (shown && this.hasFocus)
      return void selections.set(threadId, { key: shown.key, id: shown.id, isPinned: false, isHeld: true });
    this.placement.measure();
    if (this.placement.isNarrow) return;
    selections.set(threadId, { key, id, isPinned: false });
    if (!shown) this.opener = undefined;
    this.mode = 'view';
    this.requestUpdate();
  }

  private openVersion(version: Version): void {
    if (version.id !== this.shown?.id) this.mode = 'view';
    this.selections.set(this.threadId, select(this.link!.list, version));
    this.askedInThread = this.threadId;
    this.placement.measure();
    this.requestUpdate();
  }

  private async handleCardClick(version: Version, opener: HTMLElement): Promise<void> {
    this.opener = opener;
    this.openVersion(version);
    await this.updateComplete;
    this.focusTitle();
  }

  private focusTitle(): void {
    this.renderRoot.querySelector('h2')?.focus({ preventScroll: true });
  }

  private keepUnderKey(): void {
    const findKey = () => this.link?.chat.persistKey.value;
    const module = findKey() ? this.storage.use() : undefined;
    if (module) this.stored ??= new module.StoredValues(this, findKey);
    const { threadId, selections, placement, stored } = this;
    const keep = <Value>(threadId: string, name: string, read: () => Value, write: (value: Value) => unknown) => {
      const restore = (value: unknown) => {
        write(value as Value);
        this.requestUpdate();
      };
      stored?.keep({ threadId, name, read, restore, wasSent: () => false });
    };
    keep(
      '',
      'panel-width',
      () => placement.chosenWidth,
      (width) => (placement.chosenWidth = width),
    );
    if (threadId)
      keep(
        threadId,
        'panel',
        () => selections.get(threadId),
        // What another tab opens or closes leaves alone what this one shows.
        (value) => (this.shown && threadId === this.threadId) || selections.set(threadId, value),
      );
  }

  protected override update(changed: PropertyValues): void {
    if (this.isConnected && (!this.link?.chat.isConnected || changed.has('for'))) this.linkToChat();
    const list = this.link?.list;
    this.keepUnderKey();
    this.hadFocus = !!this.shown && this.hasFocus;
    const wasOpen = !!this.shown;
    const { isNarrow } = this.placement;
    // A panel that loses its room stays only for a reader who is in it.
    if (isNarrow && this.wasBeside) this.askedInThread = this.hadFocus ? this.threadId : undefined;
    const isAllowed = !isNarrow || this.askedInThread === this.threadId;
    this.shown = list && isAllowed ? resolve(list, this.selections.get(this.threadId)) : undefined;
    if (this.shown) this.followId(this.shown);
    else [this.askedInThread, this.mode] = [undefined, 'view'];
    this.wasBeside = !!this.shown && !isNarrow;
    super.update(changed);
    this.placeDialog();
    if (this.hadFocus && !this.hasFocus) this.restoreFocus();
    this.link?.cardChanges.emit();
    if (wasOpen !== !!this.shown) emit(this, 'ghost-panel-toggle', { open: !wasOpen });
  }

  /** An ID may stream in after its artifact has opened. It is what finds the artifact in another branch. */
  private followId({ key, id }: Version): void {
    const selection = this.selections.get(this.threadId)!;
    if (selection.key === key && selection.id !== id) this.selections.set(this.threadId, { ...selection, id });
  }

  /** One dialog serves both places, so that a running page survives a change of size. Unlike `show()`, `open` moves no focus. */
  private placeDialog(): void {
    const dialog = this.renderRoot.querySelector('dialog');
    const covers = !!dialog && this.placement.isNarrow;
    const { states } = this.panelInternals!;
    states[dialog ? 'add' : 'delete']('open');
    states[covers ? 'add' : 'delete']('covering');
    if (!dialog || (dialog.open && covers === dialog.matches(':modal'))) return;
    dialog.close();
    if (covers) dialog.showModal();
    else dialog.open = true;
  }

  /** What had the focus is gone. */
  private restoreFocus(): void {
    if (this.shown) this.focusTitle();
    else (this.opener?.isConnected ? this.opener : this.link?.chat)?.focus({ preventScroll: true });
  }

  private handleKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.defaultPrevented || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    this.close();
  }

  /** The card that opened the panel may be far above the request. */
  private goToRequest(): void {
    this.close();
    this.link!.chat.thread?.scrollToEnd();
  }

  /** The chat is out of sight and out of a screen reader's reach, so the panel tells of a request that waits there. */
  private renderWaiting() {
    const [request] = waitingRequestsIn(this.link!.snapshot!.messages);
    if (!request) return nothing;
    const text = this.t(request.part.type === 'tool' ? 'approvalWaiting' : 'answerWaiting');
    const actions = button({ label: this.t('artifactToChat'), classes: 'primary', onClick: () => this.goToRequest() });
    return notice({ text, icon: SHIELD, alert: true, actions });
  }

  private renderContent(version: Version, { chat, list }: ChatLink) {
    const { kind, content } = version.artifact;
    const versions = list.versionsOf(version);
    const previous = versions[versions.indexOf(version) - 1];
    const renderers = this.renderers ?? chat.renderers;
    const hasText = content !== undefined && kind !== 'image';
    const modes: ViewMode[] = ['view'];
    if (hasText && (kind === 'markdown' || kind === 'svg' || renderers?.[`artifact:${kind}`])) modes.push('source');
    // Half a text would read as the removal of its rest.
    if (hasText && previous?.artifact.content !== undefined && version.state !== 'streaming') modes.push('changes');
    const mode = modes.includes(this.mode) ? this.mode : 'view';
    const header = renderHeader({
      ...{ version, versions, modes, mode, localizer: this.localizer },
      onMode: (chosen) => {
        this.mode = chosen;
        this.requestUpdate();
      },
      onVersion: (chosen) => this.openVersion(chosen),
      onClose: () => this.close(),
    });
    const view = html`
      <ghost-artifact-view
        exportparts="run-html"
        .version=${version}
        .previous=${previous}
        .mode=${mode}
        .renderers=${renderers}
        .allowImage=${chat.allowImage}
        .markdownFeatures=${chat.markdownFeatures}
      ></ghost-artifact-view>
    `;
    return html`${header} ${keyed(`${this.threadId}\n${version.key}`, view)}`;
  }

  override render(): unknown {
    const { shown, link, placement } = this;
    if (!shown || !link) return nothing;
    return html`
      <dialog
        part="artifact-panel"
        aria-labelledby="title"
        ?data-takes-escape=${placement.isNarrow}
        @keydown=${this.handleKey}
        @cancel=${(event: Event) => event.target === event.currentTarget && this.close()}
      >
        ${placement.isNarrow ? this.renderWaiting() : placement.renderHandle(this.t('artifactResize'))}
        ${this.renderContent(shown, link)}
      </dialog>
    `;
  }
}
