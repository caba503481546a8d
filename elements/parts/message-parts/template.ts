import { css, html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { ChatActor, ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart, DataPart, SourcePart, ToolPart } from '../../../runtime/model/parts.js';
import { awaitsReader } from '../../../runtime/transcript.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { disclosure, disclosureStyles, stateIcon, type DisclosureState } from '../../shared/templates/disclosure.js';
import { notice } from '../../shared/templates/notice.js';
import { BRACES, GLOBE, QUESTION, SHIELD } from '../../shared/theme/part-icons.js';
import { runStyles } from '../run/line.js';
import { renderSubagentRequests } from '../subagent/template.js';
import { withoutEscapes } from '../value/escapes.js';
import { mayGetTokens, type Block, type PlacedCitation, type PlacedPart, type TextBlock } from './blocks.js';
import { pageStyles, renderPage } from './pages.js';
import { citationParts, fileParts, inputRequestParts, reasoningParts, toolParts } from './parts.js';
import { userTextStyles } from './user-text.js';

/** An artifact's card appears with a token, which draws no message anew. So it is CSS that hides the call's line then. */
const artifactStyles = css`
  ghost-tool:has(+ [data-stands-for-call]:not([hidden])) {
    display: none;
  }
  .parts > ghost-tool:first-child + [data-stands-for-call] {
    margin-top: 0;
  }
`;

export const blockStyles = [disclosureStyles, runStyles, pageStyles, userTextStyles, artifactStyles];

/** More sources than this fold into one line. */
const FOLD_FROM = 3;

/** Each source of a message, with the number that its citations show, by source ID. */
export type NumberedSources = ReadonlyMap<string, { source?: SourcePart; number: number }>;

export interface BlockOptions {
  /** The messages that are drawn as one. */
  readonly messages: readonly ChatMessage[];
  /** The element was given a message. Otherwise `messages` has a stand-in for one. */
  readonly hasMessage: boolean;
  readonly actor?: ChatActor;
  /** The view state of the message's parts, with a child for each part's key. */
  readonly state: ViewState;
  readonly localizer: Localizer;
  readonly renderBlocks: (blocks: readonly Block[]) => unknown;
  /** A binding to a part, which follows its tokens. */
  readonly watchPart: (placed: PlacedPart) => unknown;
}

/** Numbers the sources in the order of their first mention. */
export function numberSources(parts: readonly ChatPart[]): NumberedSources {
  const sources = new Map<string, { source?: SourcePart; number: number }>();
  for (const part of parts) {
    const id = part?.type === 'source' ? part.id : part?.type === 'citation' ? part.sourceId : undefined;
    if (id === undefined) continue;
    const entry = sources.get(id) ?? { number: sources.size + 1 };
    sources.set(id, part.type === 'source' ? { ...entry, source: part } : entry);
  }
  return sources;
}

const numbered = new WeakMap<readonly ChatPart[], NumberedSources>();

/** The sources of the message that holds a part. */
function sourcesAround({ messageIndex }: PlacedPart, { messages }: BlockOptions): NumberedSources {
  const { parts } = messages[messageIndex]!;
  if (!numbered.has(parts)) numbered.set(parts, numberSources(parts));
  return numbered.get(parts)!;
}

function renderCitation({ key, part, customSlot }: PlacedCitation, sources: NumberedSources) {
  if (customSlot) return html`<slot name=${customSlot} slot=${key}></slot>`;
  const { source, number } = sources.get(part.sourceId)!;
  const render = () =>
    html`<ghost-citation
      slot=${key}
      exportparts=${citationParts}
      .citation=${part}
      .source=${source}
      .number=${number}
    ></ghost-citation>`;
  return guard([part, source, number], render);
}

export function renderCitations(citations: readonly PlacedCitation[], options: BlockOptions) {
  return repeat(
    citations,
    ({ key }) => key,
    (citation) => renderCitation(citation, sourcesAround(citation, options)),
  );
}

function renderTool(placed: PlacedPart, part: ToolPart, { messages, hasMessage, watchPart }: BlockOptions) {
  const { key, messageIndex } = placed;
  const tool = mayGetTokens(part) ? watchPart(placed) : part;
  if (!part.approval || part.approval.automatic) {
    return html`<ghost-tool class="step" exportparts=${toolParts} .stateKey=${key} .tool=${tool}></ghost-tool>`;
  }
  return html`<ghost-tool-approval
    class="step ${awaitsReader(part) ? 'awaits-reader' : ''}"
    exportparts=${toolParts}
    .stateKey=${key}
    .tool=${tool}
    .messageId=${hasMessage ? messages[messageIndex]!.id : undefined}
  ></ghost-tool-approval>`;
}

function renderRequestsWithin({ part, messageIndex }: PlacedPart, { messages, hasMessage }: BlockOptions) {
  return renderSubagentRequests(part, hasMessage ? messages[messageIndex]!.id : '');
}

function renderSources(key: string, items: readonly PlacedPart<SourcePart>[], options: BlockOptions) {
  const { state, localizer } = options;
  const sources = sourcesAround(items[0]!, options);
  const renderSource = ({ part }: PlacedPart<SourcePart>) =>
    html`<ghost-source exportparts="source" .source=${part} .number=${sources.get(part.id)?.number}></ghost-source>`;
  const line = disclosure({
    state: state.child(key),
    openByDefault: items.length <= FOLD_FROM,
    summary: html`${stateIcon(GLOBE)}${localizer.text('sources', { count: items.length })}`,
    body: () => items.map(renderSource),
  });
  return html`<div>${line}</div>`;
}

function renderData({ name, data }: DataPart, state: ViewState<DisclosureState>) {
  const line = disclosure({
    state,
    summary: html`${stateIcon(BRACES)}<bdi>${name}</bdi>`,
    body: () => html`<ghost-value exportparts="value" .value=${data}></ghost-value>`,
  });
  return html`<div>${line}</div>`;
}

function renderPart(placed: PlacedPart, options: BlockOptions) {
  const { key, part } = placed;
  const { actor, state, watchPart } = options;
  switch (part.type) {
    case 'tool':
      return guard([placed], () => renderTool(placed, part, options));
    case 'reasoning':
      return html`<ghost-reasoning
        exportparts=${reasoningParts}
        .stateKey=${key}
        .reasoning=${watchPart(placed)}
      ></ghost-reasoning>`;
    case 'activity':
      return html`<ghost-activity exportparts="summary,details" .stateKey=${key} .activity=${part}></ghost-activity>`;
    case 'file':
      return html`<ghost-file exportparts=${fileParts} .stateKey=${key} .file=${part} .actor=${actor}></ghost-file>`;
    case 'input-request':
      return html`<ghost-input-request
        class=${awaitsReader(part) ? 'awaits-reader' : nothing}
        exportparts=${inputRequestParts}
        .stateKey=${key}
        .request=${part}
      ></ghost-input-request>`;
    case 'data':
      return renderData(part, state.child(key));
    case 'error':
      return notice({ text: withoutEscapes(part.message), icon: part.code === 'auth-required' ? SHIELD : undefined });
    default:
      return nothing;
  }
}

/** A reply that is still being written may yet say something, and one with an ending already explains itself. */
function renderUnknown({ messages, hasMessage, localizer }: BlockOptions) {
  const message = hasMessage ? messages.at(-1) : undefined;
  const isWholeReply =
    message?.actor === 'assistant' && (message.status ?? 'complete') === 'complete' && !message.ending;
  return isWholeReply ? notice({ text: localizer.text('unknownReply'), icon: QUESTION }) : nothing;
}

/** Draws any block but text. */
export function renderBlock(block: Exclude<Block, TextBlock>, options: BlockOptions) {
  switch (block.kind) {
    case 'page':
      return renderPage(block, options.renderBlocks);
    case 'drawn':
      return block.content;
    case 'sources':
      return renderSources(block.key, block.items, options);
    case 'custom':
      return html`<slot class="custom" name=${block.slot}></slot>`;
    case 'requests':
      return guard([block], () => renderRequestsWithin(block.call, options));
    case 'unknown':
      return renderUnknown(options);
    case 'fault':
      return notice({ text: options.localizer.text('unreadable', { cause: block.cause }) });
    default:
      return renderPart(block, options);
  }
}
