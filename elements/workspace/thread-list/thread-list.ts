import { html } from 'lit';
import { property } from 'lit/decorators.js';
import type { Threads } from '../../../runtime/threads/model.js';
import { commonStyles, GhostElement } from '../../shared/base/ghost-element.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazy } from '../../shared/lazy/lazy.js';
import type { ThreadSummary } from './data.js';
import { threadListParts } from './parts.js';
import { styles } from './styles.js';

const lazyBody = lazy(() => import('./body/define.js'), 'GhostThreadListBody');

/**
 * The user's threads, to search and pick from. It fills the box it is given. Inside a connection tag, or given a set of
 * threads, it carries out what the user asks for. Given an array, it only reports that.
 *
 * @fires ghost-thread-select - The user picked a thread. `preventDefault()` vetoes it, as it does each command below.
 * @fires ghost-thread-new - The user asked for a new thread.
 * @fires ghost-thread-rename - The user gave a thread a new title.
 * @fires ghost-thread-pin - The user pinned a thread, or unpinned it.
 * @fires ghost-thread-export - The user asked for a thread as Markdown.
 * @fires ghost-thread-delete - The user asked to delete a thread, and confirmed it.
 * @fires ghost-error - A command failed, or the list's code could not be loaded.
 * @csspart new-thread - The New chat button.
 * @csspart search - The search box.
 * @csspart list - The box that scrolls.
 * @csspart group - The heading of the pinned threads, or of a day's.
 * @csspart item-menu - The menu of a row.
 * @csspart item - Each row. The selected one is also `selected-item`.
 * @csspart empty - The words shown when there are no rows.
 * @csspart confirm - The dialog that confirms a deletion.
 */
export class GhostThreadList extends GhostElement {
  static override styles = [commonStyles, styles];

  /** A set of threads, or rows in the order to show. As an attribute, a JSON array. The default is a connection tag's set. */
  @property({ type: Array }) threads?: Threads | readonly ThreadSummary[];
  /** With an array: the ID of the open thread. */
  @property() selected?: string;
  /** Any of `new`, `search`, `rename`, `pin`, `export` and `delete`. The default is all, and with an array all but `pin` and `export`. */
  @property() controls?: string;

  private readonly inner = new LazyController(this, lazyBody);

  override render(): unknown {
    return this.inner.render(
      () => html`
        <ghost-thread-list-body
          exportparts=${threadListParts}
          .threads=${this.threads}
          .selected=${this.selected}
          .controls=${this.controls}
        ></ghost-thread-list-body>
      `,
    );
  }
}
