import { css, html, nothing } from 'lit';
import { mentionsIn, mentionsOf } from '../../../runtime/mentions.js';
import type { Mention } from '../../../runtime/model/mentions.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { moved } from '../../../runtime/move-mentions.js';
import { opensFence, tokenizeFence } from '../../markdown/parse/fences.js';
import { lineEnd } from '../../markdown/parse/lines.js';
import { markdownParts } from '../../markdown/parts.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import type { DisclosureState } from '../../shared/templates/disclosure.js';
import { mentionStyles, renderMarked } from '../../shared/templates/marked-text.js';
import { CHEVRON, icon } from '../../shared/theme/icons.js';
import { radius, surface, text } from '../../shared/theme/tokens.js';
import { FOLD_FROM_LINES, LINE_LENGTH } from './text-blocks.js';

/** Each code block is an element, so any further ones stay as typed. */
const MOST_CODE_BLOCKS = 200;

/** The page's views of fenced blocks are for replies. What a user has typed stays code. */
const NO_RENDERERS = {};

/** Text as typed, or the code of a fenced block. */
interface Segment {
  readonly text: string;
  readonly language?: string;
  /** Where text as typed starts in the whole. */
  readonly start?: number;
}

/** Only a fence that is closed makes a code block. Backticks that were opened in mid-line would otherwise swallow the rest. */
function splitAtFences(typed: string): Segment[] {
  const source = typed.replace(/\r\n?/g, '\n');
  const segments: Segment[] = [];
  let textStart = 0;
  let blocks = 0;
  const endText = (end: number) => {
    // A code block has its own margins, in place of the line breaks around it.
    let start = textStart;
    while (start && start < end && source[start] === '\n') start++;
    const between = source.slice(start, end).trimEnd();
    if (between) segments.push({ text: between, start });
  };
  for (let at = 0; at < source.length && blocks < MOST_CODE_BLOCKS; at = lineEnd(source, at) + 1) {
    if (!opensFence(source, at)) continue;
    const fence = tokenizeFence(source.slice(at));
    if (!fence?.closed) break;
    // A code block shows one word of its first line, so a fence with more there stays as typed.
    const isLabel = /^[^\s`]{0,60}$/.test(fence.lang ?? '');
    if (isLabel) {
      endText(at);
      segments.push({ text: fence.text, language: fence.lang ?? '' });
      textStart = at + fence.raw.length;
      blocks++;
    }
    at += fence.raw.length;
  }
  endText(source.length);
  return segments;
}

/** About how many lines the segments take in a wide column. Code does not wrap. */
function countLines(segments: readonly Segment[]): number {
  let count = 0;
  for (const { text, language } of segments) {
    for (const line of text.split('\n', FOLD_FROM_LINES)) {
      count += language === undefined ? Math.ceil((line.length || 1) / LINE_LENGTH) : 1;
    }
  }
  return count;
}

function renderSegment({ text, language, start = 0 }: Segment, features: string, mentions: readonly Mention[]) {
  if (language === undefined) {
    const marked = renderMarked({ text, mentions: mentionsIn(text, moved(mentions, -start)) });
    return html`<div class="as-typed">${marked}</div>`;
  }
  // No line of the code can close a fence that is longer than all of its own, so none of it is read as Markdown.
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return html`<ghost-markdown
    exportparts=${markdownParts}
    .markdownFeatures=${features}
    .renderers=${NO_RENDERERS}
    .text=${`${fence}${language}\n${text}\n${fence}`}
  ></ghost-markdown>`;
}

export interface UserTextOptions {
  readonly state: ViewState<DisclosureState>;
  readonly localizer: Localizer;
  readonly markdownFeatures?: string;
  /** The parts that the text is joined from, for their mentions. */
  readonly parts?: readonly ChatPart[];
}

function renderToggle({ state, localizer }: UserTextOptions) {
  const { open = false } = state.value;
  const toggle = ({ currentTarget }: Event) => {
    state.set({ open: !open });
    // Folding takes away what the reader had scrolled through, and the button goes up with it.
    if (open) requestAnimationFrame(() => (currentTarget as Element).scrollIntoView({ block: 'nearest' }));
  };
  return html`
    <button type="button" part="summary" class="line fold" aria-expanded=${open ? 'true' : 'false'} @click=${toggle}>
      ${localizer.text(open ? 'showLess' : 'showMore')}${icon(CHEVRON, 'chevron')}
    </button>
  `;
}

/** A user's text with its mentions and code blocks, folded if it is long. Folded text is only clipped, so it can be searched, read aloud and printed. */
export function renderUserText(typed: string, options: UserTextOptions) {
  const { state, markdownFeatures = 'highlight', parts = [] } = options;
  const mentions = mentionsOf({ parts });
  const segments = splitAtFences(typed);
  const isLong = countLines(segments) >= FOLD_FROM_LINES;
  const features = markdownFeatures?.includes('highlight') ? 'highlight' : '';
  // The browser scrolls a clipped box to show what the keyboard or a search has reached.
  const unfold = () => state.set({ open: true });
  return html`<div class="user-text">
    <div class="segments ${isLong && !state.value.open ? 'folded' : ''}" @scroll=${unfold}>
      ${segments.map((segment) => renderSegment(segment, features, mentions))}
    </div>
    ${isLong ? renderToggle(options) : nothing}
  </div>`;
}

export const userTextStyles = css`
  ${mentionStyles}
  .user-text {
    white-space: normal;
  }
  .segments > * + * {
    margin-top: 8px;
  }
  .segments > ghost-markdown {
    min-width: min(14em, 40vw);
    margin-block: 6px;
    color: ${text};
  }
  .line.fold {
    position: sticky;
    bottom: 8px;
    margin-inline: -8px;
    margin-top: 2px;
    padding-inline: 8px;
    border-radius: calc(${radius} * 0.66);
    background: var(--ghost-bubble, ${surface});
    color: inherit;
    font-size: 0.875em;
    font-weight: 500;
  }
  .line.fold .icon.chevron {
    rotate: 90deg;
  }
  .line.fold[aria-expanded='true'] .icon.chevron {
    rotate: -90deg;
  }
  @media screen {
    .folded {
      max-height: 18em;
      overflow: hidden;
      mask: linear-gradient(to top, transparent, #000 3em);
    }
  }
  @media print {
    .line.fold {
      display: none;
    }
  }
`;
