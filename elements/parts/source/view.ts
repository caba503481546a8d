import { html, nothing } from 'lit';
import type { SourcePart } from '../../../runtime/model/parts.js';
import { hostName, LINK_REL, safeHref } from '../../shared/base/url.js';
import { BaseView } from '../../shared/lazy/view.js';
import type { GhostSource } from './source.js';
import { styles } from './styles.js';

export function sourceTitle(source: SourcePart | undefined): string {
  return source?.title || hostName(source?.url);
}

export class SourceView extends BaseView<GhostSource> {
  readonly styles = styles;

  render() {
    const { source, number } = this.host;
    if (!source) return nothing;
    const title = sourceTitle(source) || this.t('source');
    const href = safeHref(source.url);
    const host = href && hostName(href);
    return html`<div part="source" class="source">${number ? html`<span class="number">${number.toLocaleString(this.localizer.lang)}</span>` : nothing}<div>${href ? html`<a class="title" dir="auto" href=${href} target="_blank" rel=${LINK_REL}>${title}</a>` : html`<bdi class="title">${title}</bdi>`} ${host && host !== title ? html`<bdi class="host">${host}</bdi>` : nothing}${source.snippet ? html`<p dir="auto">${source.snippet}</p>` : nothing}</div></div>`;
  }
}
