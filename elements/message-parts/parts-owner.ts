import { property } from 'lit/decorators.js';
import { MarkdownOwner } from '../base/markdown-owner.js';
import type { LazyView } from '../lazy/view.js';
import type { PartRenderers } from './renderer.js';

/** An element that has message parts somewhere inside it, and passes these settings down. */
export class PartsOwner<View extends LazyView = LazyView> extends MarkdownOwner<View> {
  /** Your own views, by part type or as `tool:NAME` and `data:NAME`. They are drawn in the light DOM. */
  @property({ attribute: false }) renderers?: PartRenderers;

  private views?: 'loading' | 'settled';

  /** A server's markup shows every part, so it is not replaced until their views are here. */
  protected override shouldUpdate(): boolean {
    if (this.served && !this.views) {
      this.views = 'loading';
      const settle = () => {
        this.views = 'settled';
        this.requestUpdate();
      };
      void import('./all-views.js').then(({ provideAllViews }) => provideAllViews()).then(settle, settle);
    }
    return this.views !== 'loading' && super.shouldUpdate();
  }
}
