import { html, nothing } from 'lit';
import { sourceTitle } from '../source/view.js';
import { BaseView } from '../../shared/lazy/view.js';
import type { GhostCitation } from './citation.js';
import { styles } from './styles.js';

export class CitationView extends BaseView<GhostCitation> {
  readonly styles = styles;

  render() {
    const { citation, source, number } = this.host;
    if (!citation && !source) return nothing;
    const shown = number.toLocaleString(this.localizer.lang);
    const label = this.t('citation', { number, title: sourceTitle(source) || (source?.id ?? citation!.sourceId) });
    if (!source) return html`<span part="citation" class="number" role="img" aria-label=${label}>${shown}</span>`;
    return html`<button type="button" part="citation" class="number" popovertarget="source" aria-label=${label}>${shown}</button><span part="popover" id="source" popover><ghost-source exportparts="source" .source=${source}></ghost-source></span>`;
  }
}
