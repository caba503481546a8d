import { nothing } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { FilePart } from '../../../runtime/model/parts.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import type { ImagePolicy } from '../../shared/base/url.js';
import { CONTENT_SETTINGS, SettingsController } from '../../shared/controllers/settings.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazyParts } from '../lazy-parts.js';
import type { FileState } from './template.js';

/**
 * A file: a picture if it is one and may load, and otherwise a card.
 *
 * @csspart file - The card.
 * @csspart file-image - The picture.
 */
export class GhostFile extends GhostElement {
  @property({ attribute: false }) file?: FilePart;
  /** Returns `true` for a remote image that may load without a click. */
  @property({ attribute: false }) allowImage?: ImagePolicy;

  @state() private brokenUrl?: string;

  private readonly settings: SettingsController = new SettingsController(this, CONTENT_SETTINGS);
  private readonly viewState = new ViewStateController<FileState>(this);
  private readonly templates = new LazyController(this, lazyParts, ({ fileStyles }) => fileStyles);

  override render(): unknown {
    const { file, brokenUrl, localizer } = this;
    if (!file) return nothing;
    const { allowImage } = this.settings.value;
    const onBroken = (url: string) => (this.brokenUrl = url);
    const options = { state: this.viewState.state, localizer, allowImage, brokenUrl, onBroken };
    return this.templates.render(({ renderFile }) => renderFile(file, options));
  }
}
