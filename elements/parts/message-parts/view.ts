import '../value/define.js';
import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart, SourcePart, ToolPart } from '../../../runtime/model/parts.js';
import { ActivityView } from '../activity/view.js';
import { disclosure, disclosureStyles, stateIcon } from '../../shared/base/disclosure.js';
import { notice } from '../../shared/base/notice.js';
import { CitationView } from '../citation/view.js';
import { FileView } from '../file/view.js';
import { provideView } from '../../shared/lazy/lazy-element.js';
import { BaseView } from '../../shared/lazy/view.js';
import { ReasoningView } from '../reasoning/view.js';
import { SourceView } from '../source/view.js';
import { BRACES, GLOBE, SHIELD, TOOLS } from '../../shared/theme/view-icons.js';
import { ApprovalView } from '../tool-approval/view.js';
import { asksReader } from '../tool/asks-reader.js';
import { ToolView } from '../tool/view.js';
import { toBlocks, type Anchor, type Block, type Keyed, type TextBlock } from './blocks.js';
import { CustomViews } from './custom-views.js';
import type { GhostMessageParts } from './message-parts.js';
import { citationParts, fileParts, inputRequestParts, reasoningParts, toolParts } from './parts.js';
import { renderersFor, type PartContext } from './renderer.js';

// These come along, so that a part waits for one request and not for two in a row.
provideView('ghost-activity', ActivityView);
provideView('ghost-citation', CitationView);
provideView('ghost-file', FileView);
provideView('ghost-reasoning', ReasoningView);
provideView('ghost-source', SourceView);
provideView('ghost-tool', ToolView);
provideView('ghost-tool-approval', ApprovalView);

/** From this many, finished calls and sources fold into one line. */
const FOLD_FROM = 3;

/** Draws whatever is not plain text. */
export class PartsView extends BaseView<GhostMessageParts> {
  readonly styles = [disclosureStyles];
  readonly customViews = new CustomViews<PartContext>(this.host);
  /** By source ID, in the order of the parts. */
  private sources = new Map<string, { source?: SourcePart; number: number }>();

  /** Runs the custom renderers, and groups the parts that they leave. */
  arrange(message: ChatMessage, parts: readonly ChatPart[]): Block[] {
    const { renderers } = this.host;
    const blocks = toBlocks(parts, (key, index) => {
      if (!renderers) return undefined;
      const part = parts[index]!;
      const tag = part.type === 'citation' ? 'span' : 'div';
      return this.customViews.draw(
        `${this.host.bank.id}:${key}`,
        renderersFor(renderers, part),
        { message, parts, index, part },
        tag,
      );
    });
    this.numberSources(blocks, parts);
    return blocks;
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

  renderCitations(anchors: readonly Anchor[]) {
    return repeat(
      anchors,
      ({ key }) => key,
      (anchor) => this.renderCitation(anchor),
    );
  }

  private renderCitation({ key, part, custom }: Anchor) {
    if (custom) return html`<slot name=${custom} slot=${key}></slot>`;
    const { source, number } = this.sources.get(part.sourceId)!;
    return html`<ghost-citation slot=${key} exportparts=${citationParts} .citation=${part} .source=${source} .number=${number}></ghost-citation>`;
  }

  private renderTool({ key, part }: Keyed<ToolPart>) {
    const memory = this.host.bank.for(key);
    return guard([part, memory, this.host.message?.id], () =>
      part.approval && !part.approval.automatic
        ? html`<ghost-tool-approval class=${asksReader(part) ? 'pending' : nothing} exportparts=${toolParts} .tool=${part} .messageId=${this.host.message?.id} .memory=${memory}></ghost-tool-approval>`
        : html`<ghost-tool exportparts=${toolParts} .tool=${part} .memory=${memory}></ghost-tool>`,
    );
  }

  /** Only plain successes fold: whatever runs, failed, was asked about or was opened stays in sight. */
  private renderTools(key: string, items: readonly Keyed<ToolPart>[]) {
    const folds = ({ part }: Keyed<ToolPart>) =>
      part.state === 'output' && (!part.approval || (!!part.approval.automatic && part.approval.state === 'approved'));
    const count = items.filter(folds).length;
    const memory = this.host.bank.for(`run:${key}`);
    const folded = count >= FOLD_FROM && !memory.open;
    const shown = folded
      ? items.filter((item) => !folds(item) || (memory.open === undefined && this.host.bank.get(item.key)?.open))
      : items;
    const line =
      count >= FOLD_FROM
        ? disclosure(this.host, { memory, summary: html`${stateIcon(TOOLS)}${this.t('toolsUsed', { count })}` })
        : nothing;
    return html`<div>${line}<div class=${line !== nothing && !folded ? 'details' : ''}>${repeat(
      shown,
      (item) => item.key,
      (item) => this.renderTool(item),
    )}</div></div>`;
  }

  private renderSources(key: string, items: readonly Keyed<SourcePart>[]) {
    return html`<div>${disclosure(this.host, {
      memory: this.host.bank.for(key),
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
    const memory = this.host.bank.for(key);
    switch (part.type) {
      case 'reasoning':
        return html`<ghost-reasoning exportparts=${reasoningParts} .reasoning=${part} .memory=${memory} .markdownFeatures=${this.host.markdownFeatures} .allowImage=${this.host.allowImage}></ghost-reasoning>`;
      case 'activity':
        return html`<ghost-activity exportparts="summary,details" .activity=${part} .memory=${memory}></ghost-activity>`;
      case 'file':
        return html`<ghost-file exportparts=${fileParts} .file=${part} .memory=${memory} .allowImage=${this.host.allowImage}></ghost-file>`;
      case 'input-request':
        return html`<ghost-input-request class=${part.state === 'pending' ? 'pending' : nothing} exportparts=${inputRequestParts} .request=${part} .memory=${memory}></ghost-input-request>`;
      case 'data':
        return html`<div>${disclosure(this.host, {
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

  renderBlock(block: Exclude<Block, TextBlock>) {
    switch (block.kind) {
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
}
