import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { SourcePart } from '../../../runtime/model/parts.js';
import { LazyElement } from '../../shared/lazy/lazy-element.js';
import type { SourceView } from './view.js';

/**
 * A source: its title, its site and a snippet.
 *
 * @csspart source - The entry.
 */
export class GhostSource extends LazyElement<SourceView> {
  @property({ attribute: false }) source?: SourcePart;
  /** The number that citations of it show. */
  @property({ type: Number }) number?: number;

  protected override async importView() {
    return (await import('./view.js')).SourceView;
  }

  override render() {
    const { source } = this;
    return source ? this.renderView((view) => view.checked('source', source, () => view.render())) : nothing;
  }
}
