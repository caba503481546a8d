import { property } from 'lit/decorators.js';
import { LazyElement } from '../../shared/lazy/lazy-element.js';
import type { ThreadListData, ThreadSummary } from './data.js';
import type { ThreadListView } from './view.js';

declare module '../../shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-thread-select': { readonly threadId: string };
    'ghost-thread-new': Record<string, never>;
    'ghost-thread-rename': { readonly threadId: string; readonly title: string };
    'ghost-thread-delete': { readonly threadId: string };
  }
}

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
export class GhostThreadList extends LazyElement<ThreadListView> implements ThreadListData {
  /** In the order to show. As an attribute, a JSON array. */
  @property({ type: Array }) threads?: readonly ThreadSummary[];
  /** The ID of the open thread. */
  @property() selected?: string;
  /** Any of `new`, `search`, `rename` and `delete`. The default is all four. */
  @property() controls?: string;

  protected override async importView() {
    return (await import('./view.js')).ThreadListView;
  }

  override render() {
    return this.renderView((view) => view.render());
  }
}
