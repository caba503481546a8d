import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { ChatActor, ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart, TextPart } from '../../../runtime/model/parts.js';
import { partsOf } from '../../../runtime/transcript.js';
import { lazyRich } from '../../markdown/lazy-rich.js';
import { markdownParts } from '../../markdown/parts.js';
import { commonStyles, GhostElement, isGhostElement } from '../../shared/base/ghost-element.js';
import { hostOf } from '../../shared/base/tree.js';
import type { ImagePolicy } from '../../shared/base/url.js';
import { ContextValue } from '../../shared/controllers/context-value.js';
import { awaitLateProviders } from '../../shared/controllers/context.js';
import { SettingsController } from '../../shared/controllers/settings.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { loadWhenIdle } from '../../shared/lazy/when-idle.js';
import { StreamedMessage } from '../../shared/streaming/streamed-message.js';
import type { DisclosureState } from '../../shared/templates/disclosure.js';
import { lazyParts } from '../lazy-parts.js';
import type { JoinedMessage } from '../run/joined.js';
import type * as Templates from '../templates.js';
import type { ToolViews } from '../tool/tool-views.js';
import { slottedActorContext } from './actor-context.js';
import type { Arrangement } from './arrangement.js';
import type { Block, TextBlock } from './blocks.js';
import type { PartRenderers } from './renderer.js';
import { styles } from './styles.js';
import type { BlockOptions } from './template.js';
import { isPlainText, mayNeedLayout, textBlocks } from './text-blocks.js';

export interface MessagePartsProps {
  readonly parts?: readonly ChatPart[];
  readonly message?: ChatMessage;
  readonly renderers?: PartRenderers;
  readonly streaming?: boolean;
}

/**
 * Draws the parts of a message in transcript order.
 *
 * @fires ghost-error - A custom renderer threw.
 * @csspart bubble - The text of a user's message.
 * @csspart run - The line of a run.
 * @csspart notice - An error.
 */
export class GhostMessageParts extends GhostElement implements MessagePartsProps {
  static override styles = [commonStyles, styles];

  /** The parts to draw. The default is those of `message`. */
  @property({ attribute: false }) parts?: readonly ChatPart[];

  @property({ attribute: false, noAccessor: true })
  get message(): ChatMessage | undefined {
    return this.streamed.get();
  }

  set message(message: ChatMessage | undefined) {
    this.streamed.set(message);
  }

  /** More text is coming. This is also so when the message's status says it. */
  @property({ type: Boolean }) streaming = false;
  /** Your own views, by part type or as `tool:NAME` and `data:NAME`. They are drawn in the light DOM. */
  @property({ attribute: false }) renderers?: PartRenderers;
  /** The label, icon and view of each tool's calls, by tool name. */
  @property({ attribute: false }) toolViews?: ToolViews;
  /** Any of `highlight`, `math` and `diagrams`. The default is `highlight math`, and an empty value turns all off. */
  @property({ attribute: 'markdown-features' }) markdownFeatures?: string;
  /** Returns `true` for a remote image that may load without a click. */
  @property({ attribute: false }) allowImage?: ImagePolicy;

  /** A custom renderer is given the whole message, so it must see every token. */
  private readonly streamed: StreamedMessage = new StreamedMessage(this, () => !!this.arrangement?.callsRenderers);
  private readonly settings: SettingsController = new SettingsController(this);
  private readonly viewState: ViewStateController = new ViewStateController(this, {
    key: () => this.stateKey ?? this.message?.id,
    readsChildren: true,
  });
  private readonly slottedActor = new ContextValue(this, slottedActorContext, {
    shouldAsk: () => !isGhostElement(hostOf(this)),
  });
  private readonly templates = new LazyController(this, lazyParts, ({ blockStyles }) => blockStyles);
  private arrangement?: Arrangement;

  /** @internal */
  get hasCustomViews(): boolean {
    return !!this.arrangement?.customViews?.active || !!this.querySelector('[slot^="ghost:code:"]');
  }

  /** @internal The element of the first part that waits for the reader. */
  get firstRequest(): Element | null {
    return this.renderRoot?.querySelector('.awaits-reader');
  }

  override connectedCallback(): void {
    awaitLateProviders();
    loadWhenIdle(lazyRich);
    super.connectedCallback();
  }

  /** A server's markup shows every part, so it stays until their templates are here. */
  protected override get hasData(): boolean {
    return this.templates.isSettled() && !!(this.parts ?? this.message);
  }

  private get currentParts(): readonly ChatPart[] {
    return Array.isArray(this.parts) ? (this.parts as readonly ChatPart[]) : partsOf(this.message);
  }

  private get actor(): ChatActor | undefined {
    return this.message?.actor ?? this.slottedActor.value;
  }

  /** A part of another message is another part, even under the same key. */
  private uniqueKey(key: string): string {
    return `${this.viewState.state.id}:${key}`;
  }

  /** The message at this index, if it comes before the last of those that are drawn as one. */
  private earlierAt(messageIndex: number): ChatMessage | undefined {
    const message: JoinedMessage | undefined = this.message;
    return message?.earlier?.[messageIndex];
  }

  private partAt(messageIndex: number, index: number): ChatPart | undefined {
    return (this.earlierAt(messageIndex)?.parts ?? this.currentParts)[index];
  }

  private readText({ messageIndex, indexes }: TextBlock): string {
    return indexes.reduce((text, index) => text + (this.partAt(messageIndex, index) as TextPart).text, '');
  }

  private renderText(block: TextBlock, citations: unknown) {
    if (!block.length && !block.citations.length) return nothing;
    if (this.actor === 'user') return this.renderUserText(block, citations);
    const text = this.streamed.watch(() => this.readText(block));
    const earlier = this.earlierAt(block.messageIndex);
    const streaming = block.open && ((this.streaming && !earlier) || (earlier ?? this.message)?.status === 'streaming');
    const anchors = block.citations.map(({ offset, key }) => ({ offset, slot: key }));
    return html`
      <ghost-markdown
        exportparts=${markdownParts}
        .text=${text}
        .streaming=${streaming}
        .anchors=${anchors.length ? anchors : undefined}
      >
        ${citations}
      </ghost-markdown>
    `;
  }

  /** Both boxes keep white space, so their templates must add none. Slotted parts are inside the message's own bubble. */
  private renderUserText(block: TextBlock, citations: unknown) {
    const content = [this.streamed.watch(() => this.layOutUserText(block)), citations];
    return this.message
      ? html`<div part="bubble" class="bubble" dir="auto">${content}</div>`
      : html`<div class="as-typed" dir="auto">${content}</div>`;
  }

  private layOutUserText(block: TextBlock) {
    const text = this.readText(block);
    const parts = block.indexes.map((index) => this.currentParts[index] as TextPart);
    if (!mayNeedLayout(text) && !parts.some(({ mentions }) => mentions)) return text;
    const state = this.viewState.state.child<DisclosureState>(block.key);
    const options = { state, parts, localizer: this.localizer, markdownFeatures: this.settings.value.markdownFeatures };
    const asTyped = html`<div class="unformatted">${text}</div>`;
    return this.templates.render(({ renderUserText }) => renderUserText(text, options), asTyped);
  }

  private arrange({ Arrangement }: typeof Templates): readonly Block[] {
    const parts = this.currentParts;
    const message = this.message ?? { id: '', actor: this.actor ?? 'assistant', parts };
    this.arrangement ??= new Arrangement(this);
    return this.arrangement.arrange(message, parts, this.settings.value, this.viewState.state);
  }

  private renderBlocks(blocks: readonly Block[], templates: typeof Templates | undefined): unknown {
    const options: BlockOptions | undefined = templates && {
      messages: this.arrangement!.messages,
      actor: this.actor,
      hasMessage: !!this.message,
      state: this.viewState.state,
      localizer: this.localizer,
      renderBlocks: (inner) => this.renderBlocks(inner, templates),
      watchPart: ({ messageIndex, index }) => this.streamed.watch(() => this.partAt(messageIndex, index)),
    };
    const renderBlock = (block: Block) =>
      block.kind === 'text'
        ? this.renderText(
            block,
            block.citations.length ? templates!.renderCitations(block.citations, options!) : nothing,
          )
        : templates!.renderBlock(block, options!);
    return repeat(blocks, ({ key }) => this.uniqueKey(key), renderBlock);
  }

  override render(): unknown {
    const parts = this.currentParts;
    const hasTextRenderer = this.settings.value.renderers?.text !== undefined;
    // Text needs no lazy template, and goes on showing while the templates load for a part beside it.
    const needsTemplates =
      hasTextRenderer || !!this.settings.value.artifactCards || !!this.earlierAt(0) || !parts.every(isPlainText);
    const templates = needsTemplates ? this.templates.use() : undefined;
    const blocks = templates ? this.arrange(templates) : textBlocks(hasTextRenderer ? [] : parts);
    return html`
      <div class="parts ${this.message?.actor === 'user' ? 'user' : ''}">
        ${this.renderBlocks(blocks, templates)} ${needsTemplates ? this.templates.render(() => nothing) : nothing}
      </div>
    `;
  }
}
