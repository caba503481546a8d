import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ReasoningPart } from '../../../runtime/model/parts.js';
import type { ViewMemory } from '../../shared/base/memory.js';
import { MarkdownOwner } from '../../shared/base/markdown-owner.js';
import type { ReasoningView } from './view.js';

/**
 * A reasoning summary. It is open while it streams and folds when done, unless the reader has toggled it.
 *
 * @csspart summary - The line.
 * @csspart details - What it opens to.
 */
export class GhostReasoning extends MarkdownOwner<ReasoningView> {
  @property({ attribute: false }) reasoning?: ReasoningPart;
  /** @internal */
  @property({ attribute: false }) memory: ViewMemory = {};

  protected override async importView() {
    return (await import('./view.js')).ReasoningView;
  }

  override render() {
    const { reasoning } = this;
    return reasoning ? this.renderView((view) => view.checked('reasoning', reasoning, () => view.render())) : nothing;
  }
}
