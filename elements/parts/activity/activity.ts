import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ActivityPart } from '../../../runtime/model/parts.js';
import type { ViewMemory } from '../../shared/base/memory.js';
import { LazyElement } from '../../shared/lazy/lazy-element.js';
import type { ActivityView } from './view.js';

/**
 * Progress, with its steps. It is open while it runs and folds when done, unless the reader has toggled it.
 *
 * @csspart summary - The line.
 * @csspart details - The steps.
 */
export class GhostActivity extends LazyElement<ActivityView> {
  @property({ attribute: false }) activity?: ActivityPart;
  /** @internal */
  @property({ attribute: false }) memory: ViewMemory = {};

  protected override async importView() {
    return (await import('./view.js')).ActivityView;
  }

  override render() {
    const { activity } = this;
    return activity ? this.renderView((view) => view.checked('activity', activity, () => view.render())) : nothing;
  }
}
