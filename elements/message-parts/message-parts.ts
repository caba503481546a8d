import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { ChatMessage } from '../../runtime/model/message.js';
import type { ChatPart, SourcePart, ToolPart } from '../../runtime/model/parts.js';
import { partsOf } from '../../runtime/transcript.js';
import { disclosure, disclosureStyles, stateIcon } from '../base/disclosure.js';
import { MemoryBank } from '../base/memory.js';
import { notice, noticeStyles } from '../base/notice.js';
import { markdownParts } from '../markdown/parts.js';
import { baseStyles } from '../theme/base.js';
import { BRACES, GLOBE, SHIELD, TOOLS } from '../theme/icons.js';
import { asksReader } from '../tool/outcome.js';
import { toBlocks, type Anchor, type Block, type Keyed, type TextBlock } from './blocks.js';
import { CustomViews } from './custom-views.js';
import { citationParts, fileParts, inputRequestParts, reasoningParts, toolParts } from './parts.js';
import { PartsOwner } from './parts-owner.js';
import { renderersFor, type PartContext, type PartRenderers } from './renderer.js';
import { styles } from './styles.js';

/** From this many, finished calls and sources fold into one line. */
const FOLD_FROM = 3;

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
export class GhostMessageParts extends PartsOwner implements MessagePartsProps {
  static override styles = [baseStyles, disclosureStyles, noticeStyles, styles];

  /** The parts to draw. The default is those of `message`. */
  @property({ attribute: false }) parts?: readonly ChatPart[];
  @property({ attribute: false }) message?: ChatMessage;
  /** More text is coming. This is also so when the message's status says it. */
  @property({ type: Boolean }) streaming = false;
  /** @internal */
  @property({ attribute: false }) memories = new MemoryBank();

  private readonly customViews = new CustomViews<PartContext>(this);
  /** By source ID, in the order of the parts. */
  private sources = new Map<string, { source?: SourcePart; number: number }>();

  /** @internal */
  get hasCustomViews(): boolean {
    return this.customViews.active;
  }

  /** @internal The first view that waits for the reader. */
  get pendingView(): Element | null {
    return this.renderRoot?.querySelector('.pending');
  }

  protected override get hasData(): boolean {
    return !!(this.parts ?? this.message);
  }

  private numberSources(blocks: readonly Block[], parts: readonly ChatPart[]): void {
    this.sources = new Map();
    if (!blocks.some((block) => block.kind === 'sources' || (block.kind === 'text' && block.anchors.length))) return;
    for (const part of parts) {
      const id = part?.type === 'source' ? part.id : part?.type === 'citation' ? part.sourceId : undefined;
      if (id === undefined) continue;
      const entry = this.sources.get(id) ?? { number: this.sources.size + 1 };
      this.sources.set(id, part.type === 'source' ? { ...entry, source: part } : entry);
    }
  }

  private renderCitation({ key, part, custom }: Anchor) {
    if (custom) return html`<slot name=${custom} slot=${key}></slot>`;
    const { source, number } = this.sources.get(part.sourceId)!;
    return html`<ghost-citation slot=${key} exportparts=${citationParts} .citation=${part} .source=${source} .number=${number}></ghost-citation>`;
  }

  private renderText({ text, anchors, open }: TextBlock) {
    if (!text && !anchors.length) return nothing;
    const citations = anchors.length
      ? repeat(
          anchors,
          ({ key }) => key,
          (anchor) => this.renderCitation(anchor),
        )
      : nothing;
    if (this.message?.actor === 'user')
      return html`<div part="bubble" class="bubble" dir="auto">${text}${citations}</div>`;
    const streaming = open && (this.streaming || this.message?.status === 'streaming');
    const slots = anchors.length ? anchors.map(({ offset, key }) => ({ offset, slot: key })) : undefined;
    return html`<ghost-markdown exportparts=${markdownParts} .text=${text} .streaming=${streaming} .anchors=${slots} .markdownFeatures=${this.markdownFeatures} .allowImage=${this.allowImage}>${citations}</ghost-markdown>`;
  }

  private renderTool({ key, part }: Keyed<ToolPart>) {
    const memory = this.memories.for(key);
    return guard([part, memory], () =>
      part.approval && !part.approval.automatic
        ? html`<ghost-tool-approval class=${asksReader(part) ? 'pending' : nothing} exportparts=${toolParts} .tool=${part} .messageId=${this.message?.id} .memory=${memory}></ghost-tool-approval>`
        : html`<ghost-tool exportparts=${toolParts} .tool=${part} .memory=${memory}></ghost-tool>`,
    );
  }

  /** Only plain successes fold: whatever runs, failed, was asked about or was opened stays in sight. */
  private renderTools(key: string, items: readonly Keyed<ToolPart>[]) {
    const folds = ({ part }: Keyed<ToolPart>) =>
      part.state === 'output' && (!part.approval || (!!part.approval.automatic && part.approval.state === 'approved'));
    const count = items.filter(folds).length;
    const memory = this.memories.for(`run:${key}`);
    const folded = count >= FOLD_FROM && !memory.open;
    const shown = folded
      ? items.filter((item) => !folds(item) || (memory.open === undefined && this.memories.get(item.key)?.open))
      : items;
    const line =
      count >= FOLD_FROM
        ? disclosure(this, { memory, summary: html`${stateIcon(TOOLS)}${this.t('toolsUsed', { count })}` })
        : nothing;
    return html`<div>${line}<div class=${line !== nothing && !folded ? 'details' : ''}>${repeat(
      shown,
      (item) => item.key,
      (item) => this.renderTool(item),
    )}</div></div>`;
  }

  private renderSources(key: string, items: readonly Keyed<SourcePart>[]) {
    return html`<div>${disclosure(this, {
      memory: this.memories.for(key),
      openByDefault: items.length <= FOLD_FROM,
      summary: html`${stateIcon(GLOBE)}${this.t('sources', { count: items.length })}`,
      body: () =>
        items.map(
          ({ part }) =>
            html`<ghost-source exportparts="source" .source=${part} .number=${this.sources.get(part.id)?.number}></ghost-source>`,
        ),
    })}</div>`;
  }

  private renderPart({ key, part }: Keyed<ChatPart>) {
    const memory = this.memories.for(key);
    switch (part.type) {
      case 'reasoning':
        return html`<ghost-reasoning exportparts=${reasoningParts} .reasoning=${part} .memory=${memory} .markdownFeatures=${this.markdownFeatures} .allowImage=${this.allowImage}></ghost-reasoning>`;
      case 'activity':
        return html`<ghost-activity exportparts="summary,details" .activity=${part} .memory=${memory}></ghost-activity>`;
      case 'file':
        return html`<ghost-file exportparts=${fileParts} .file=${part} .memory=${memory} .allowImage=${this.allowImage}></ghost-file>`;
      case 'input-request':
        return html`<ghost-input-request class=${part.state === 'pending' ? 'pending' : nothing} exportparts=${inputRequestParts} .request=${part} .memory=${memory}></ghost-input-request>`;
      case 'data':
        return html`<div>${disclosure(this, {
          memory,
          summary: html`${stateIcon(BRACES)}<bdi>${part.name}</bdi>`,
          body: () => html`<ghost-value exportparts="value" .value=${part.data}></ghost-value>`,
        })}</div>`;
      case 'error':
        return notice({ text: part.message, icon: part.code === 'auth-required' ? SHIELD : undefined });
      default:
        return nothing;
    }
  }

  private renderBlock(block: Block) {
    switch (block.kind) {
      case 'text':
        return this.renderText(block);
      case 'tools':
        return this.renderTools(block.key, block.items);
      case 'sources':
        return this.renderSources(block.key, block.items);
      case 'custom':
        return html`<slot class="custom" name=${block.slot}></slot>`;
      case 'fault':
        return notice({ text: this.t('unreadable', { cause: block.cause }) });
      default:
        return this.renderPart(block);
    }
  }

  override render() {
    const { renderers } = this;
    const parts = Array.isArray(this.parts) ? (this.parts as readonly ChatPart[]) : partsOf(this.message);
    const message = this.message ?? { id: '', actor: 'assistant', parts };
    const blocks = toBlocks(parts, (key, index) => {
      const part = parts[index]!;
      return (
        renderers &&
        this.customViews.draw(
          `${message.id}:${key}`,
          renderersFor(renderers, part),
          { message, parts, index, part },
          part.type === 'citation' ? 'span' : 'div',
        )
      );
    });
    this.numberSources(blocks, parts);
    return html`<div class="parts ${message.actor === 'user' ? 'user' : ''}">${repeat(
      blocks,
      ({ key }) => `${message.id}:${key}`,
      (block) => this.renderBlock(block),
    )}</div>`;
  }
}
