import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { SourcePart } from '../../../runtime/model/parts.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazyParts } from '../lazy-parts.js';

/**
 * A source: its title, its site and a snippet.
 *
 * @csspart source - The entry.
 */
export class GhostSource extends GhostElement {
  @property({ attribute: false }) source?: SourcePart;
  /** The number that citations of it show. */
  @property({ type: Number }) number?: number;

  private readonly templates = new LazyController(this, lazyParts, ({ sourceStyles }) => sourceStyles);

  override render(): unknown {
    const { source, localizer } = this;
    if (!source) return nothing;
    return this.templates.render(({ renderSource }) => renderSource(source, this.number, localizer));
  }
}
