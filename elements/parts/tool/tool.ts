import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ToolPart } from '../../../runtime/model/parts.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { SettingsController } from '../../shared/controllers/settings.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import type { DisclosureState } from '../../shared/templates/disclosure.js';
import { lazyParts } from '../lazy-parts.js';
import type { ToolViews } from './tool-views.js';

/**
 * A tool call, as a quiet line that says what it did, and opens to its view or to its input and output.
 *
 * @fires ghost-error - A function in `toolViews` threw.
 * @csspart summary - The line.
 * @csspart details - What it opens to.
 * @csspart value - The input or the output.
 */
export class GhostTool extends GhostElement {
  @property({ attribute: false }) tool?: ToolPart;
  /** The label, icon and view of each tool's calls, by tool name. */
  @property({ attribute: false }) toolViews?: ToolViews;

  /** A sub-agent's transcript, inside the call, needs every setting. */
  private readonly settings: SettingsController = new SettingsController(this);
  private readonly viewState = new ViewStateController<DisclosureState>(this);
  private readonly templates = new LazyController(this, lazyParts, ({ toolStyles }) => toolStyles);

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector('button')?.focus(options);
  }

  override render(): unknown {
    const { tool } = this;
    if (!tool) return nothing;
    const options = { host: this, state: this.viewState.state, ...this.settings.value };
    return this.templates.render(({ renderTool }) => renderTool(tool, options));
  }
}
