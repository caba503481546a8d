import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { FilePart } from '../../../runtime/model/parts.js';
import type { ViewMemory } from '../../shared/base/memory.js';
import type { ImagePolicy } from '../../shared/base/url.js';
import { LazyElement } from '../../shared/lazy/lazy-element.js';
import type { FileView } from './view.js';

/**
 * A file: a picture if it is one and may load, and otherwise a card.
 *
 * @csspart file - The card.
 * @csspart file-image - The picture.
 */
export class GhostFile extends LazyElement<FileView> {
  @property({ attribute: false }) file?: FilePart;
  /** Returns `true` for a remote image that may load without a click. */
  @property({ attribute: false }) allowImage?: ImagePolicy;
  /** @internal */
  @property({ attribute: false }) memory: ViewMemory & { allowed?: string } = {};

  protected override async importView() {
    return (await import('./view.js')).FileView;
  }

  override render() {
    const { file } = this;
    return file ? this.renderView((view) => view.checked('file', file, () => view.render())) : nothing;
  }
}
