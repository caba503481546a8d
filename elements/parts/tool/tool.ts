import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ToolPart } from '../../../runtime/model/parts.js';
import type { ViewMemory } from '../../shared/base/memory.js';
import { LazyElement } from '../../shared/lazy/lazy-element.js';
import type { ToolView } from './view.js';

/**
 * A tool call, as a quiet line that opens to its input and output.
 *
 * @csspart summary - The line.
 * @csspart details - What it opens to.
 * @csspart value - The input or the output.
 */
export class GhostTool extends LazyElement<ToolView> {
  @property({ attribute: false }) tool?: ToolPart;
  /** @internal */
  @property({ attribute: false }) memory: ViewMemory = {};

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector('button')?.focus(options);
  }

  protected override async importView() {
    return (await import('./view.js')).ToolView;
  }

  override render() {
    const { tool } = this;
    return tool ? this.renderView((view) => view.checked('tool', tool, () => view.render())) : nothing;
  }
}
