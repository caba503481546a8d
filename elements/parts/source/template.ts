import { html, nothing } from 'lit';
import type { SourcePart } from '../../../runtime/model/parts.js';
import { hostName, LINK_REL, safeHref } from '../../shared/base/url.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { faultNotice } from '../check-part.js';

export { styles as sourceStyles } from './styles.js';

export function sourceTitle(source: SourcePart | undefined): string {
  return source?.title || hostName(source?.url);
}

function renderTitle(title: string, href: string | undefined) {
  return href
    ? html`<a class="title" dir="auto" href=${href} target="_blank" rel=${LINK_REL}>${title}</a>`
    : html`<bdi class="title">${title}</bdi>`;
}

export function renderSource(source: SourcePart, number: number | undefined, localizer: Localizer) {
  const fault = faultNotice('source', source, localizer);
  if (fault) return fault;
  const title = sourceTitle(source) || localizer.text('source');
  const href = safeHref(source.url);
  const host = href && hostName(href);
  return html`
    <div part="source" class="source">
      ${number ? html`<span class="number">${number.toLocaleString(localizer.lang)}</span>` : nothing}
      <div>
        ${renderTitle(title, href)} ${host && host !== title ? html`<bdi class="host">${host}</bdi>` : nothing}
        ${source.snippet ? html`<p dir="auto">${source.snippet}</p>` : nothing}
      </div>
    </div>
  `;
}
