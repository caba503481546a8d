import { nothing } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { ChatActor } from '../../../runtime/model/message.js';
import type { FilePart } from '../../../runtime/model/parts.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import type { ImagePolicy } from '../../shared/base/url.js';
import { CONTENT_SETTINGS, SettingsController } from '../../shared/controllers/settings.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazyParts } from '../lazy-parts.js';
import type { FileState } from './template.js';

/**
 * A file: a picture or a player if it is one and may load, and otherwise a card.
 *
 * @csspart file - The card.
 * @csspart file-image - The picture.
 * @csspart file-player - The box around a sound or a video.
 * @csspart picture-view - The dialog that shows the picture at full size.
 */
export class GhostFile extends GhostElement {
  @property({ attribute: false }) file?: FilePart;
  /** Who sent the file. A `user`'s own file on the page's origin loads without a click. */
  @property() actor?: ChatActor;
  /** Returns `true` for a remote image that may load without a click. */
  @property({ attribute: false }) allowImage?: ImagePolicy;

  @state() private brokenUrl?: string;

  private readonly settings: SettingsController = new SettingsController(this, CONTENT_SETTINGS);
  private readonly viewState = new ViewStateController<FileState>(this);
  private readonly templates = new LazyController(this, lazyParts, ({ fileStyles }) => fileStyles);

  override render(): unknown {
    const { file, brokenUrl } = this;
    if (!file) return nothing;
    const { allowImage } = this.settings.value;
    const onBroken = (url: string) => (this.brokenUrl = url);
    const options = { host: this, state: this.viewState.state, allowImage, brokenUrl, onBroken };
    return this.templates.render(({ renderFile }) => renderFile(file, options));
  }
}
