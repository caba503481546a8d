import { property } from 'lit/decorators.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { MarkdownOwner } from '../../shared/base/markdown-owner.js';
import { MemoryBank } from '../../shared/base/memory.js';
import type { LazyView } from '../../shared/lazy/view.js';
import type { PartRenderers } from './renderer.js';

/** An element that has message parts somewhere inside it, and passes these settings down. */
export class PartsOwner<View extends LazyView = LazyView> extends MarkdownOwner<View> {
  /** Your own views, by part type or as `tool:NAME` and `data:NAME`. They are drawn in the light DOM. */
  @property({ attribute: false }) renderers?: PartRenderers;

  private ownBanks?: MemoryBank<MemoryBank>;
  private views?: 'loading' | 'settled';

  /** A thread supplies a bank, which follows its message through a change of ID. Alone, each ID has its own. */
  protected bankFor(given: MemoryBank | undefined, message: ChatMessage | undefined): MemoryBank {
    return given ?? (this.ownBanks ??= new MemoryBank(() => new MemoryBank())).for(message?.id ?? '');
  }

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
