import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { CitationPart, SourcePart } from '../../../runtime/model/parts.js';
import { LazyElement } from '../../shared/lazy/lazy-element.js';
import type { CitationView } from './view.js';

/**
 * An inline mark that opens its source in a popover.
 *
 * @csspart citation - The mark.
 * @csspart popover - The popover.
 */
export class GhostCitation extends LazyElement<CitationView> {
  @property({ attribute: false }) citation?: CitationPart;
  /** The source that it cites. Until that has arrived, the mark opens nothing. */
  @property({ attribute: false }) source?: SourcePart;
  @property({ type: Number }) number = 1;

  protected override async importView() {
    return (await import('./view.js')).CitationView;
  }

  override render() {
    const part = this.source ?? this.citation;
    const type = this.source ? 'source' : 'citation';
    return part ? this.renderView((view) => view.checked(type, part, () => view.render())) : nothing;
  }
}
