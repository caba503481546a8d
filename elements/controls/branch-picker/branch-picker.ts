import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { LazyElement } from '../../shared/lazy/lazy-element.js';
import type { BranchView } from './view.js';

declare module '../../shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-branch': { readonly index: number; readonly messageId?: string };
  }
}

/**
 * Steps between the versions of a message. It shows nothing while there is only one.
 *
 * @fires ghost-branch - The reader asked for the version at `index`. Set `index` once it is shown.
 * @csspart previous - The button to the version before.
 * @csspart next - The button to the version after.
 * @csspart position - The number of the version, and the count.
 */
export class GhostBranchPicker extends LazyElement<BranchView> {
  /** The version on screen, from 0. */
  @property({ type: Number }) index = 0;
  @property({ type: Number }) count = 0;
  /** Turns both buttons off but leaves them focusable. */
  @property({ type: Boolean }) disabled = false;
  /** Passed on in the event. */
  @property({ attribute: 'message-id' }) messageId?: string;

  protected override async importView() {
    return (await import('./view.js')).BranchView;
  }

  override render() {
    return Number(this.count) > 1 ? this.renderView((view) => view.render()) : nothing;
  }
}
