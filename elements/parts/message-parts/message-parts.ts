import { html, nothing, type ReactiveElement } from 'lit';
import { property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { partsOf } from '../../../runtime/transcript.js';
import type { MemoryBank } from '../../shared/base/memory.js';
import { LazyElement } from '../../shared/lazy/lazy-element.js';
import type { GhostMarkdown } from '../../markdown/markdown.js';
import { markdownParts } from '../../markdown/parts.js';
import type { Block, TextBlock } from './blocks.js';
import { PartsOwner } from './parts-owner.js';
import type { PartRenderers } from './renderer.js';
import { styles } from './styles.js';
import { isPlainText, textBlocks } from './text-blocks.js';
import { textAfterToken } from './token.js';
import type { PartsView } from './view.js';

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
 * @csspart notice - An error.
 */
export class GhostMessageParts extends PartsOwner<PartsView> implements MessagePartsProps {
  static override styles = [...LazyElement.styles, styles];

  /** The parts to draw. The default is those of `message`. */
  @property({ attribute: false }) parts?: readonly ChatPart[];
  @property({ attribute: false }) message?: ChatMessage;
  /** More text is coming. This is also so when the message's status says it. */
  @property({ type: Boolean }) streaming = false;
  /** @internal */
  @property({ attribute: false }) memories?: MemoryBank;

  /** Set while a token can go straight to the last Markdown element. `lead` is its text from earlier parts. */
  private tail?: { readonly lead: string; element?: GhostMarkdown | null };

  /** @internal */
  get bank(): MemoryBank {
    return this.bankFor(this.memories, this.message);
  }

  /** @internal */
  get hasCustomViews(): boolean {
    return !!this.view?.customViews.active;
  }

  /** @internal The first view that waits for the reader. */
  get pendingView(): Element | null {
    return this.renderRoot?.querySelector('.pending');
  }

  protected override get hasData(): boolean {
    return !!(this.parts ?? this.message);
  }

  override requestUpdate(...change: Parameters<ReactiveElement['requestUpdate']>): void {
    const tail = change[0] === 'message' && !this.isUpdatePending && this.tail;
    const text = tail && textAfterToken(change[1], this.message);
    const element =
      text && (tail.element ??= this.renderRoot.querySelector<GhostMarkdown>('ghost-markdown:last-child'));
    if (element) element.text = tail.lead + text;
    else super.requestUpdate(...change);
  }

  private renderText({ text, anchors, open }: TextBlock) {
    if (!text && !anchors.length) return nothing;
    const citations = anchors.length ? this.view!.renderCitations(anchors) : nothing;
    if (this.message?.actor === 'user')
      return html`<div part="bubble" class="bubble" dir="auto">${text}${citations}</div>`;
    const streaming = open && (this.streaming || this.message?.status === 'streaming');
    const slots = anchors.length ? anchors.map(({ offset, key }) => ({ offset, slot: key })) : undefined;
    return html`<ghost-markdown exportparts=${markdownParts} .text=${live(text)} .streaming=${streaming} .anchors=${slots} .markdownFeatures=${this.markdownFeatures} .allowImage=${this.allowImage}>${citations}</ghost-markdown>`;
  }

  protected override async importView() {
    return (await import('./view.js')).PartsView;
  }

  override render() {
    const parts = Array.isArray(this.parts) ? (this.parts as readonly ChatPart[]) : partsOf(this.message);
    const message = this.message ?? { id: '', actor: 'assistant', parts };
    // Text needs no view, and goes on showing while the view loads for a part beside it.
    const isRenderedHere = this.renderers?.text === undefined;
    const failure =
      this.view || (isRenderedHere && parts.every(isPlainText)) ? nothing : this.renderView(() => nothing);
    const blocks: Block[] = this.view?.arrange(message, parts) ?? (isRenderedHere ? textBlocks(parts) : []);
    const [last, part] = [blocks.at(-1), parts.at(-1)!];
    // Custom renderers are given the whole message, so they must see every token.
    const takesTokens = last?.kind === 'text' && isPlainText(part) && !this.parts && !(this.view && this.renderers);
    this.tail = takesTokens ? { lead: last.text.slice(0, -part.text.length) } : undefined;
    const draw = (block: Block) => (block.kind === 'text' ? this.renderText(block) : this.view!.renderBlock(block));
    return html`<div class="parts ${message.actor === 'user' ? 'user' : ''}">${repeat(blocks, ({ key }) => `${this.bank.id}:${key}`, draw)}${failure}</div>`;
  }
}
