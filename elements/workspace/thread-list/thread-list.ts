import { html } from 'lit';
import { property } from 'lit/decorators.js';
import { commonStyles, GhostElement } from '../../shared/base/ghost-element.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazy } from '../../shared/lazy/lazy.js';
import type { ThreadSummary } from './data.js';
import { styles } from './styles.js';

const lazyBody = lazy(() => import('./body/define.js'), 'GhostThreadListBody');

/**
 * The user's threads, to search and pick from. It fills the box it is given, and changes only when its data does.
 *
 * @fires ghost-thread-select - The user picked a thread.
 * @fires ghost-thread-new - The user asked for a new thread.
 * @fires ghost-thread-rename - The user gave a thread a new title.
 * @fires ghost-thread-delete - The user asked to delete a thread, and confirmed it.
 * @fires ghost-error - The list could not be loaded.
 * @csspart new-thread - The New chat button.
 * @csspart search - The search box.
 * @csspart list - The box that scrolls.
 * @csspart item - Each row. The selected one is also `selected-item`.
 * @csspart empty - The words shown when there are no rows.
 * @csspart confirm - The dialog that confirms a deletion.
 */
export class GhostThreadList extends GhostElement {
  static override styles = [commonStyles, styles];

  /** In the order to show. As an attribute, a JSON array. */
  @property({ type: Array }) threads?: readonly ThreadSummary[];
  /** The ID of the open thread. */
  @property() selected?: string;
  /** Any of `new`, `search`, `rename` and `delete`. The default is all four. */
  @property() controls?: string;

  private readonly inner = new LazyController(this, lazyBody);

  override render(): unknown {
    return this.inner.render(
      () => html`
        <ghost-thread-list-body
          exportparts="new-thread,search,list,item,selected-item,empty,confirm,notice"
          .threads=${this.threads}
          .selected=${this.selected}
          .controls=${this.controls}
        ></ghost-thread-list-body>
      `,
    );
  }
}
