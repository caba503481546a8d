import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { CitationPart, SourcePart } from '../../runtime/model/parts.js';
import { GhostElement } from '../base/ghost-element.js';
import { sourceTitle } from '../source/source.js';
import { baseStyles } from '../theme/base.js';
import { styles } from './styles.js';

/**
 * An inline mark that opens its source in a popover.
 *
 * @csspart citation - The mark.
 * @csspart popover - The popover.
 */
export class GhostCitation extends GhostElement {
  static override styles = [baseStyles, styles];

  @property({ attribute: false }) citation?: CitationPart;
  /** The source that it cites. Until that has arrived, the mark opens nothing. */
  @property({ attribute: false }) source?: SourcePart;
  @property({ type: Number }) number = 1;

  override render() {
    const { citation, source, number } = this;
    if (!citation && !source) return nothing;
    const shown = number.toLocaleString(this.localizer.lang);
    const label = this.t('citation', { number, title: sourceTitle(source) || (source?.id ?? citation!.sourceId) });
    if (!source) return html`<span part="citation" class="number" role="img" aria-label=${label}>${shown}</span>`;
    return html`<button type="button" part="citation" class="number" popovertarget="source" aria-label=${label}>${shown}</button><span part="popover" id="source" popover><ghost-source exportparts="source" .source=${source}></ghost-source></span>`;
  }
}
