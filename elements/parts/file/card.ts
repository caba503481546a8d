import { html, nothing } from 'lit';
import type { FilePart } from '../../../runtime/model/parts.js';
import { hostName, isLocal, LINK_REL } from '../../shared/base/url.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { icon } from '../../shared/theme/icons.js';
import { FILE } from '../../shared/theme/part-icons.js';
import { formatSize, joinDetails, kindOf } from './describe.js';

/** Many SDKs keep no size, but a `data:` URL in base64 tells it. */
function sizeOf({ size, url = '' }: FilePart): number | undefined {
  if (Number.isFinite(size)) return size;
  const header = /^data:[^,]{0,200};base64,/i.exec(url ?? '')?.[0];
  if (!header) return undefined;
  const padding = /=*$/.exec(url.slice(-2))![0].length;
  return Math.floor(((url.length - header.length - padding) * 3) / 4);
}

/** The file's kind and size, and the host that a link to `href` leads to. */
export function describeFile(file: FilePart, href: string | undefined, { lang }: Localizer) {
  const size = sizeOf(file);
  return joinDetails([
    kindOf(file.name, file.mediaType),
    size !== undefined && formatSize(size, lang),
    !isLocal(href) && hostName(href),
  ]);
}

export interface LinkOptions {
  readonly href: string;
  readonly name?: string;
  readonly part?: string;
  readonly classes: string;
  /** Names a link that shows only an icon. */
  readonly label?: string;
}

/** A local file is saved, never opened: a `blob:` page would run with this page's origin. */
export function renderDownloadLink({ href, name, part, classes, label }: LinkOptions, content: unknown) {
  const local = isLocal(href);
  return html`
    <a
      part=${part ?? nothing}
      class=${classes}
      href=${href}
      download=${local ? (name ?? '') : nothing}
      target=${local ? nothing : '_blank'}
      rel=${LINK_REL}
      aria-label=${label ?? nothing}
      title=${label ?? nothing}
    >
      ${content}
    </a>
  `;
}

export function renderCardContent(path: string, name: string, detail: unknown) {
  return html`
    <span class="badge">${icon(path)}</span>
    <span class="words">
      <bdi class="name" title=${name}>${name}</bdi>
      <span class="detail">${detail}</span>
    </span>
  `;
}

/** A card that downloads the file, or only names it if it has no safe address. */
export function renderCard(file: FilePart, href: string | undefined, localizer: Localizer, path = FILE) {
  const content = renderCardContent(path, file.name || localizer.text('file'), describeFile(file, href, localizer));
  return href
    ? renderDownloadLink({ href, name: file.name, part: 'file', classes: 'card' }, content)
    : html`<div part="file" class="card">${content}</div>`;
}
