import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ActivityPart } from '../../../runtime/model/parts.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import type { DisclosureState } from '../../shared/templates/disclosure.js';
import { lazyParts } from '../lazy-parts.js';

/**
 * Progress, with its steps. It is open while it runs and folds when done, unless the reader has toggled it.
 *
 * @csspart summary - The line.
 * @csspart details - The steps.
 */
export class GhostActivity extends GhostElement {
  @property({ attribute: false }) activity?: ActivityPart;

  private readonly viewState = new ViewStateController<DisclosureState>(this);
  private readonly templates = new LazyController(this, lazyParts, ({ activityStyles }) => activityStyles);

  override render(): unknown {
    const { activity, localizer } = this;
    if (!activity) return nothing;
    return this.templates.render(({ renderActivity }) => renderActivity(activity, this.viewState.state, localizer));
  }
}
