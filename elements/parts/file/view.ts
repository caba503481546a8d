import { html, nothing } from 'lit';
import { hostName, isLocal, LINK_REL, safeHref } from '../../shared/base/url.js';
import { icon, IMAGE } from '../../shared/theme/icons.js';
import { FILE } from '../../shared/theme/view-icons.js';
import { formatSize, joinDetails, kindOf } from './describe.js';
import { BaseView } from '../../shared/lazy/view.js';
import type { GhostFile } from './file.js';
import { styles } from './styles.js';

export class FileView extends BaseView<GhostFile> {
  readonly styles = [styles];

  private broken?: string;

  private markBroken(url: string): void {
    this.broken = url;
    this.host.requestUpdate();
  }

  private renderFace(path: string, name: string, detail: unknown) {
    return html`<span class="badge">${icon(path)}</span><span class="words"><bdi class="name">${name}</bdi><span class="detail">${detail}</span></span>`;
  }

  private renderImage(url: string, name: string) {
    if (isLocal(url) || this.host.memory.allowed === url || this.host.allowImage?.(url)) {
      return html`<img part="file-image" src=${url} alt=${name} referrerpolicy="no-referrer" @error=${() => this.markBroken(url)} />`;
    }
    const allow = () => {
      this.host.memory.allowed = url;
      this.host.requestUpdate();
    };
    return html`<button type="button" part="file" class="card" @click=${allow}>${this.renderFace(IMAGE, name, this.t('loadImage', { host: hostName(url) }))}</button>`;
  }

  render() {
    if (!this.host.file) return nothing;
    const { url, mediaType, name, size } = this.host.file;
    const local = isLocal(url);
    const href = local ? url : safeHref(url);
    if (href && /^image\//i.test(mediaType) && this.broken !== href)
      return this.renderImage(href, name || this.t('image'));
    const detail = [
      kindOf(name, mediaType),
      Number.isFinite(size) && formatSize(size!, this.localizer.lang),
      !local && hostName(href),
    ];
    const face = this.renderFace(FILE, name || this.t('file'), joinDetails(detail));
    if (!href) return html`<div part="file" class="card">${face}</div>`;
    // A local file is saved, never opened: a `blob:` page would run with this page's origin.
    return html`<a part="file" class="card" href=${href} download=${local ? (name ?? '') : nothing} target=${local ? nothing : '_blank'} rel=${LINK_REL}>${face}</a>`;
  }
}
