import { html } from 'lit';
import type { ChatActor } from '../../../runtime/model/message.js';
import type { FilePart } from '../../../runtime/model/parts.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { hostName, isInline, loadsWithoutClick, safeHref, type ImagePolicy } from '../../shared/base/url.js';
import { reportFailure } from '../../shared/controllers/commands.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import { lazy } from '../../shared/lazy/lazy.js';
import { failureNotice } from '../../shared/templates/notice.js';
import { IMAGE } from '../../shared/theme/icons.js';
import { faultNotice } from '../check-part.js';
import { cardStyles } from './card-styles.js';
import { renderCard, renderCardContent } from './card.js';
import { DOWNLOAD, PLAY } from './icons.js';
import { nameStyles } from './name-styles.js';
import { SMALLEST_SIDE, styles } from './styles.js';

export const fileStyles = [cardStyles, styles, nameStyles];

const lazyPictureView = lazy(() => import('./picture-view/define.js'), 'openPictureView');

/** The width that a browser gives any other embedded thing that has none. */
const DEFAULT_WIDTH = 300;

export interface FileState {
  /** The address that the reader has chosen to load. */
  allowedUrl: string;
  /** The reader asked for the full-size view, and its code did not load. */
  viewFailed: boolean;
}

export interface FileOptions {
  readonly host: GhostElement & { readonly actor?: ChatActor };
  readonly state: ViewState<FileState>;
  readonly allowImage?: ImagePolicy;
  /** An address that failed to load as a picture, a sound or a video. */
  readonly brokenUrl?: string;
  readonly onBroken: (url: string) => void;
}

/** A button that stands for a file until the reader asks for it. Focus then goes on to what takes its place. */
function renderPlaceholder(url: string, content: unknown, { host, state }: FileOptions) {
  const load = async () => {
    state.set({ allowedUrl: url });
    await host.updateComplete;
    const loaded = host.renderRoot.querySelector<HTMLElement>('.picture, audio, video');
    loaded?.focus({ preventScroll: true });
    // If the browser will not start it, the player's own button still does.
    if (loaded instanceof HTMLMediaElement) loaded.play().catch(() => {});
  };
  return html`<button type="button" part="file" class="card" @click=${load}>${content}</button>`;
}

async function viewPicture(file: FilePart, url: string, { host, state }: FileOptions): Promise<void> {
  await lazyPictureView.load();
  const { value, error } = lazyPictureView;
  state.set({ viewFailed: !value });
  if (!value) reportFailure(host, error);
  else if (host.isConnected) await value.openPictureView(host, { ...file, url });
}

function renderPicture(file: FilePart, url: string, options: FileOptions) {
  const { host, state, allowImage, onBroken } = options;
  const { localizer } = host;
  const name = file.name || localizer.text('image');
  if (state.value.allowedUrl !== url && !loadsWithoutClick(url, host.actor, allowImage)) {
    const content = renderCardContent(IMAGE, name, localizer.text('loadImage', { host: hostName(url) }));
    return renderPlaceholder(url, content, options);
  }
  // An SVG with only a `viewBox` takes the width of its box, and this box takes the width of its picture.
  // WebKit then reports the box's least width as the natural one.
  const giveWidth = ({ target }: Event) => {
    const image = target as HTMLImageElement;
    if (/svg/i.test(file.mediaType))
      image.width = image.naturalWidth > SMALLEST_SIDE ? image.naturalWidth : DEFAULT_WIDTH;
    else image.removeAttribute('width');
  };
  return html`
    <button
      type="button"
      class="picture"
      aria-haspopup="dialog"
      aria-label=${localizer.text('viewImage', { name })}
      @click=${() => viewPicture(file, url, options)}
    >
      <img
        part="file-image"
        referrerpolicy="no-referrer"
        src=${url}
        alt=${name}
        @load=${giveWidth}
        @error=${() => onBroken(url)}
      />
    </button>
    ${failureNotice(state.value.viewFailed ? localizer.text('loadFailed') : undefined)}
  `;
}

function renderPlayer(file: FilePart, url: string, isVideo: boolean, options: FileOptions) {
  const { host, state, onBroken } = options;
  const { localizer } = host;
  const name = file.name || localizer.text('file');
  if (state.value.allowedUrl !== url && !loadsWithoutClick(url, host.actor)) {
    const content = renderCardContent(PLAY, name, localizer.text('playFrom', { host: hostName(url) }));
    return renderPlaceholder(url, content, options);
  }
  // Even a `data:` URL can hold a playlist that names other addresses, so only the user's own file is read before Play.
  const preload = host.actor === 'user' ? 'metadata' : 'none';
  const handleError = () => onBroken(url);
  const player = isVideo
    ? html`<video controls playsinline preload=${preload} src=${url} aria-label=${name} @error=${handleError}></video>`
    : html`<audio controls preload=${preload} src=${url} aria-label=${name} @error=${handleError}></audio>`;
  return html`<div part="file-player" class="player">${player}${renderCard(file, url, localizer, DOWNLOAD)}</div>`;
}

function renderContent(file: FilePart, options: FileOptions) {
  const url = isInline(file.url) ? file.url : safeHref(file.url);
  const kind = /^(image|audio|video)\//.exec(file.mediaType?.toLowerCase())?.[1];
  if (!url || !kind || options.brokenUrl === url) return renderCard(file, url, options.host.localizer);
  return kind === 'image' ? renderPicture(file, url, options) : renderPlayer(file, url, kind === 'video', options);
}

export function renderFile(file: FilePart, options: FileOptions) {
  return faultNotice('file', file, options.host.localizer) ?? renderContent(file, options);
}
