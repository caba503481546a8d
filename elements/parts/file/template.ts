import { html, nothing } from 'lit';
import type { FilePart } from '../../../runtime/model/parts.js';
import { hostName, isLocal, LINK_REL, safeHref, type ImagePolicy } from '../../shared/base/url.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { icon, IMAGE } from '../../shared/theme/icons.js';
import { FILE } from '../../shared/theme/part-icons.js';
import { faultNotice } from '../check-part.js';
import { formatSize, joinDetails, kindOf } from './describe.js';
import { styles } from './styles.js';

export const fileStyles = [styles];

export interface FileState {
  /** The address that the reader has chosen to load. */
  allowedUrl: string;
}

export interface FileOptions {
  readonly state: ViewState<FileState>;
  readonly localizer: Localizer;
  readonly allowImage?: ImagePolicy;
  /** An address that failed to load as a picture. */
  readonly brokenUrl?: string;
  readonly onBroken: (url: string) => void;
}

function renderCardContent(path: string, name: string, detail: unknown) {
  return html`
    <span class="badge">${icon(path)}</span>
    <span class="words">
      <bdi class="name">${name}</bdi>
      <span class="detail">${detail}</span>
    </span>
  `;
}

function renderImage(url: string, name: string, { state, localizer, allowImage, onBroken }: FileOptions) {
  if (isLocal(url) || state.value.allowedUrl === url || allowImage?.(url)) {
    return html`<img
      part="file-image"
      src=${url}
      alt=${name}
      referrerpolicy="no-referrer"
      @error=${() => onBroken(url)}
    />`;
  }
  return html`
    <button type="button" part="file" class="card" @click=${() => state.set({ allowedUrl: url })}>
      ${renderCardContent(IMAGE, name, localizer.text('loadImage', { host: hostName(url) }))}
    </button>
  `;
}

export function renderFile(file: FilePart, options: FileOptions) {
  const { localizer, brokenUrl } = options;
  const fault = faultNotice('file', file, localizer);
  if (fault) return fault;
  const { url, mediaType, name, size } = file;
  const local = isLocal(url);
  const href = local ? url : safeHref(url);
  if (href && /^image\//i.test(mediaType) && brokenUrl !== href) {
    return renderImage(href, name || localizer.text('image'), options);
  }
  const details = [
    kindOf(name, mediaType),
    Number.isFinite(size) && formatSize(size!, localizer.lang),
    !local && hostName(href),
  ];
  const content = renderCardContent(FILE, name || localizer.text('file'), joinDetails(details));
  if (!href) return html`<div part="file" class="card">${content}</div>`;
  // A local file is saved, never opened: a `blob:` page would run with this page's origin.
  return html`
    <a
      part="file"
      class="card"
      href=${href}
      download=${local ? (name ?? '') : nothing}
      target=${local ? nothing : '_blank'}
      rel=${LINK_REL}
    >
      ${content}
    </a>
  `;
}
