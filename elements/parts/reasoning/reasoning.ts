import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ReasoningPart } from '../../../runtime/model/parts.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import type { ImagePolicy } from '../../shared/base/url.js';
import { CONTENT_SETTINGS, SettingsController } from '../../shared/controllers/settings.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import type { DisclosureState } from '../../shared/templates/disclosure.js';
import { lazyParts } from '../lazy-parts.js';

/**
 * A reasoning summary. It is open while it streams and folds when done, unless the reader has toggled it.
 *
 * @csspart summary - The line.
 * @csspart details - What it opens to.
 */
export class GhostReasoning extends GhostElement {
  @property({ attribute: false }) reasoning?: ReasoningPart;
  /** Any of `highlight`, `math` and `diagrams`. The default is `highlight math`, and an empty value turns all off. */
  @property({ attribute: 'markdown-features' }) markdownFeatures?: string;
  /** Returns `true` for a remote image that may load without a click. */
  @property({ attribute: false }) allowImage?: ImagePolicy;

  private readonly viewState = new ViewStateController<DisclosureState>(this);
  private readonly templates = new LazyController(this, lazyParts, ({ reasoningStyles }) => reasoningStyles);

  constructor() {
    super();
    // The Markdown inside gets the two settings from this controller.
    new SettingsController(this, CONTENT_SETTINGS);
  }

  override render(): unknown {
    const { reasoning, localizer } = this;
    if (!reasoning) return nothing;
    return this.templates.render(({ renderReasoning }) => renderReasoning(reasoning, this.viewState.state, localizer));
  }
}
