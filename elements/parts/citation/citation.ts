import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { CitationPart, SourcePart } from '../../../runtime/model/parts.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazyParts } from '../lazy-parts.js';

/**
 * An inline mark that opens its source in a popover.
 *
 * @csspart citation - The mark.
 * @csspart popover - The popover.
 */
export class GhostCitation extends GhostElement {
  @property({ attribute: false }) citation?: CitationPart;
  /** The source that it cites. Until that has arrived, the mark opens nothing. */
  @property({ attribute: false }) source?: SourcePart;
  @property({ type: Number }) number = 1;

  private readonly templates = new LazyController(this, lazyParts, ({ citationStyles }) => citationStyles);

  override render(): unknown {
    const { citation, source, number, localizer } = this;
    if (!citation && !source) return nothing;
    return this.templates.render(({ renderCitation }) => renderCitation({ citation, source, number }, localizer));
  }
}
