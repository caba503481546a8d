import { html, nothing } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { FilePart } from '../../runtime/model/parts.js';
import { GhostElement } from '../base/ghost-element.js';
import type { ViewMemory } from '../base/memory.js';
import { hostName, isLocal, LINK_REL, safeHref, type ImagePolicy } from '../base/url.js';
import { baseStyles } from '../theme/base.js';
import { FILE, icon, IMAGE } from '../theme/icons.js';
import { formatSize, joinDetails, kindOf } from './describe.js';
import { styles } from './styles.js';

/**
 * A file: a picture if it is one and may load, and otherwise a card.
 *
 * @csspart file - The card.
 * @csspart file-image - The picture.
 */
export class GhostFile extends GhostElement {
  static override styles = [baseStyles, styles];

  @property({ attribute: false }) file?: FilePart;
  /** Returns `true` for a remote image that may load without a click. */
  @property({ attribute: false }) allowImage?: ImagePolicy;
  /** @internal */
  @property({ attribute: false }) memory: ViewMemory & { allowed?: string } = {};

  @state() private broken?: string;

  private renderFace(path: string, name: string, detail: unknown) {
    return html`<span class="badge">${icon(path)}</span><span class="words"><bdi class="name">${name}</bdi><span class="detail">${detail}</span></span>`;
  }

  private renderImage(url: string, name: string) {
    if (isLocal(url) || this.memory.allowed === url || this.allowImage?.(url)) {
      return html`<img part="file-image" src=${url} alt=${name} referrerpolicy="no-referrer" @error=${() => (this.broken = url)} />`;
    }
    const allow = () => {
      this.memory.allowed = url;
      this.requestUpdate();
    };
    return html`<button type="button" part="file" class="card" @click=${allow}>${this.renderFace(IMAGE, name, this.t('loadImage', { host: hostName(url) }))}</button>`;
  }

  override render() {
    if (!this.file) return nothing;
    const { url, mediaType, name, size } = this.file;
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
