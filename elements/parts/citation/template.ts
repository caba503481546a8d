import { html } from 'lit';
import type { CitationPart, SourcePart } from '../../../runtime/model/parts.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { faultNotice } from '../check-part.js';
import { sourceTitle } from '../source/template.js';

export { styles as citationStyles } from './styles.js';

/** At least one of `citation` and `source` is given. */
export interface Citation {
  readonly citation?: CitationPart;
  readonly source?: SourcePart;
  readonly number: number;
}

/** Escape closes only the popover, not a panel or a dialog around the chat, and leaves focus on the mark. */
function closeOnEscape(event: KeyboardEvent): void {
  const root = (event.currentTarget as Element).getRootNode() as ShadowRoot;
  const popover = root.querySelector<HTMLElement>(':popover-open');
  if (event.key !== 'Escape' || !popover) return;
  event.preventDefault();
  root.querySelector('button')!.focus();
  popover.hidePopover();
}

function markAsTakingEscape(event: ToggleEvent): void {
  const root = (event.currentTarget as Element).getRootNode() as ShadowRoot;
  root.host.toggleAttribute('data-takes-escape', event.newState === 'open');
}

export function renderCitation({ citation, source, number }: Citation, localizer: Localizer) {
  const fault = source ? faultNotice('source', source, localizer) : faultNotice('citation', citation!, localizer);
  if (fault) return fault;
  const digits = number.toLocaleString(localizer.lang);
  const label = localizer.text('citation', {
    number,
    title: sourceTitle(source) || (source?.id ?? citation!.sourceId),
  });
  if (!source) return html`<span part="citation" class="number" role="img" aria-label=${label}>${digits}</span>`;
  // The mark stands in running text, so the two templates have no white space around them.
  return [
    html`<button
      type="button"
      part="citation"
      class="number"
      popovertarget="source"
      aria-label=${label}
      @keydown=${closeOnEscape}
    >
      ${digits}
    </button>`,
    html`<span part="popover" id="source" popover @beforetoggle=${markAsTakingEscape} @keydown=${closeOnEscape}>
      <ghost-source exportparts="source" .source=${source}></ghost-source>
    </span>`,
  ];
}
