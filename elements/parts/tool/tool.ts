import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ToolPart } from '../../../runtime/model/parts.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import type { DisclosureState } from '../../shared/templates/disclosure.js';
import { lazyParts } from '../lazy-parts.js';

/**
 * A tool call, as a quiet line that opens to its input and output.
 *
 * @csspart summary - The line.
 * @csspart details - What it opens to.
 * @csspart value - The input or the output.
 */
export class GhostTool extends GhostElement {
  @property({ attribute: false }) tool?: ToolPart;

  private readonly viewState = new ViewStateController<DisclosureState>(this);
  private readonly templates = new LazyController(this, lazyParts, ({ toolStyles }) => toolStyles);

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector('button')?.focus(options);
  }

  override render(): unknown {
    const { tool, localizer } = this;
    if (!tool) return nothing;
    return this.templates.render(({ renderTool }) => renderTool(tool, this.viewState.state, localizer));
  }
}
